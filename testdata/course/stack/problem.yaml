problem_format_version: 2025-09
name: Stack
limits: {time_limit: 1, memory: 64}
