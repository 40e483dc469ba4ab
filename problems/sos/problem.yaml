problem_format_version: 2025-09
name: SOS
uuid: b9536dbb-444a-4ccc-af45-c17efc8c0139
source: "SOS, problem L of the 2017 ICPC Asia EC-Final (Codeforces Gym)"
limits:
  time_limit: 2
  time_resolution: 1
  memory: 256
