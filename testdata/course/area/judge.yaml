input: {lines: [w, h], where: {w: 1..100000, h: 1..100000}}
tests: []
output: {prompts: ignore, compare: values, words: [even, odd]}
groups:
  - {name: small, label: sides up to 100, points: 60, where: {w: 1..100, h: 1..100}}
  - {name: large, label: sides up to 100000, points: 40, tests: [secret/large*]}
