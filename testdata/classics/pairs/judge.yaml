input:
  lines: [n, "a[n]"]
  where: {n: 1..2*10^5, a: 1..10^9}
