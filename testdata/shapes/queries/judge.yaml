input:
  lines:
    - n q
    - repeat: q
      either:
        - ADD at amount
        - GET at
  where:
    n: 1..10^5
    q: 1..10^5
    at: 1..n
    amount: {one_of: [1, 5, 10]}
