problem_format_version: 2025-09
name: Fare
limits: {time_limit: 20}
