input:
  cases: T
  lines: [n]
  where: {T: 1..10, n: 1..10^12}
