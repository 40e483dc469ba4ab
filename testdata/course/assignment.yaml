name: First course
problems:
  - {path: area, points: 20}
  - {path: median, points: 20}
  - {path: stack, points: 20}
  - {path: words, points: 20}
  - {path: account, points: 10}
items: [{name: style, points: 10}]
marks: marks.csv
