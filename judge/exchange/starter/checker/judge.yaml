input:
  lines: [n]
  where:
    n: 2..10^9
