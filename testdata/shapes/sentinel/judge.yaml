input:
  cases: {until: "0 0"}
  lines:
    - a b
  where:
    a: 0..10^6
    b: 0..10^6
