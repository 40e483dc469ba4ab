input:
  lines:
    - s
  where:
    s: {chars: a-z, length: 1..10^5}
