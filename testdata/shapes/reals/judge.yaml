input:
  lines:
    - n
    - x[n]
  where:
    n: 1..10^4
    x: {real: -1000..1000, decimals: 3}
