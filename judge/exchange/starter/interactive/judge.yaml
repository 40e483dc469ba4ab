# An input is what the interactor is told. A submission never sees it.
input:
  lines: [secret]
  where:
    secret: 1..1000
