io: {input: numbers.txt, output: result.txt}
checks:
  - {forbid: [sorted, sort, qsort, statistics], cost: 50%}
