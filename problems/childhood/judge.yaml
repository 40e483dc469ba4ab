input:
  cases: T
  lines:
    - n starter
  where:
    T: 1..10000
    n: 1..2^31-1
    starter: {one_of: [Alice, Bob]}

tests:
  - {name: every-small, enumerate: {n: 1..300}}
  - {name: largest, enumerate: {n: 2^31-50..2^31-1}}
  - {name: most-cases, where: {T: 10000}}
  - {name: one-marble, where: {T: 1, n: 1}}
  - {name: spread, where: {T: 1000}, values: spread}

oracle:
  source: oracle.cpp
  where: {n: 1..10^5}
