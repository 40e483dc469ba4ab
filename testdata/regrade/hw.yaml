{"name": "HW", "problems": [{"path": "p"}], "roster": "roster.csv", "due": "2026-03-01 23:59", "late": {"per_day": "10%"}}
