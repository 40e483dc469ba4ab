input:
  cases: T
  lines: [n, "a[n]"]
  where: {T: 1..10^5, n: 1..2*10^5, a: -10^9..10^9}
  also: [sum(n) <= 2*10^5]
