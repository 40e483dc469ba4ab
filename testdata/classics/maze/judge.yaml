input:
  lines: [h w, {repeat: h, line: row}]
  where: {h: 1..500, w: 1..500, row: {chars: ".#", length: w}}
