problem_format_version: 2025-09
name: Test the fare
limits: {time_limit: 2}
