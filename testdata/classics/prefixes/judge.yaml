input:
  lines: [s]
  where: {s: {chars: a-z, length: 1..3*10^5}}
