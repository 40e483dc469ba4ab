# The statement's Input section, as data. With no "tests:" section, `judge generate` follows its default plan.
input:
  cases: T
  lines:
    - n
    - a[n]
  where:
    T: 1..100
    n: 1..1000
    a: -10^9..10^9
  also:
    - sum(n) <= 5000

# A student earns a group's points by passing all of its tests.
groups:
  - {name: small, label: numbers up to 1000, points: 40, where: {a: -1000..1000}}
  - {name: large, label: any numbers, points: 60}
