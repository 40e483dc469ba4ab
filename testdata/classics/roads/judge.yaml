input:
  lines: [n m, {repeat: m, line: u v w}]
  where: {n: 2..10^5, m: n-1..2*10^5, u: 1..n, v: 1..n, w: 1..10^9}
  also: ["connected(n, u, v)", "simple(u, v)"]
