problem_format_version: 2025-09
name: A Childhood Game
uuid: 6f1fad8e-8951-498f-ad7d-6e6f7e0f3f37
source: "A Childhood Game, LightOJ 1020, set by Jane Alam Jan"
credits:
  acknowledgements: Jane Alam Jan
limits:
  time_limit: 0.5
  time_resolution: 0.5
  memory: 32
