input:
  cases: T
  lines: [n]
  where: {T: 1..5, n: 1..100}
tests:
  - {name: ends, enumerate: {n: 96..100}}
  - {name: random}
