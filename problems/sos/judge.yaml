input:
  cases: T
  lines:
    - N
  where:
    T: 1..1000
    N: 1..1000

tests:
  - {name: every-size, enumerate: {N: 1..1000}}
  - {name: largest, where: {T: 1000, N: 999..1000}}
  - {name: one-cell, where: {T: 1, N: 1}}
  - {name: random, where: {T: 200}}

oracle:
  source: oracle.cpp
  where: {N: 1..16}
