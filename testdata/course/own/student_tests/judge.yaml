unit_tests:
  python: {framework: pytest, tests: [unit/], submit: [fare.py], student_tests: {submit: test_fare.py, mutants: 3}}
