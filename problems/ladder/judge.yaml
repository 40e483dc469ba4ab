input:
  cases: T
  lines:
    - n
    - cards[n]
  where:
    T: 1..100
    n: 1..10000
    cards: 0..100

tests:
  - {name: every-small, enumerate: {n: 1..7, cards: 0..1}}
  - {name: few-cards, where: {T: 100, n: 1..9, cards: 0..2}, count: 2}
  # Random large cases are nearly all Alice's, so these are built to be Bob's, or one card away from it.
  - {name: level-largest, run: "generators/level.cpp {seed} 100 10000"}
  - {name: level-short, run: "generators/level.cpp {seed} 100 30"}
  - {name: one-box, where: {T: 1, n: 1, cards: 100}}
  - {name: random, where: {T: 20, n: 1..2000}}

oracle:
  source: oracle.cpp
  where: {n: 1..9, cards: 0..2}
