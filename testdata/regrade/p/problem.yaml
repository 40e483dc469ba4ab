{"name": "Twice", "limits": {"time_limit": 0.1, "memory": 32}}
