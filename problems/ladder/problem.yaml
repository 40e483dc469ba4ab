problem_format_version: 2025-09
name: Ladder Game
uuid: a0ac7890-955d-4baf-ac6f-de9d221cf3ac
source: "Game, HDU 3389, 5th Guangting Cup Central China Invitational"
limits:
  time_limit: 1
  time_resolution: 1
  memory: 32
