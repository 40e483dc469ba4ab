input:
  lines: [n q, "a[n]", {repeat: q, line: l r}]
  where: {n: 1..2*10^5, q: 1..2*10^5, a: 0..10^9, l: 1..n, r: l..n}
