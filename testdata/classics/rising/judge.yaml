input:
  lines: [n, "p[n]"]
  where: {n: 1..2*10^5, p: 1..n}
  also: [permutation(p)]
