input:
  lines: [n, "c[n]", {repeat: n-1, line: u v}]
  where: {n: 2..2*10^5, c: 1..10^9, u: 1..n, v: 1..n}
  also: ["tree(n, u, v)"]
