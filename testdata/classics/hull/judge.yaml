input:
  lines: [n, {repeat: n, line: x y}]
  where: {n: 2..10^5, x: -10^9..10^9, y: -10^9..10^9}
  also: ["distinct(x, y)"]
