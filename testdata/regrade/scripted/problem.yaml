{"limits": {"time_limit": 5}}
