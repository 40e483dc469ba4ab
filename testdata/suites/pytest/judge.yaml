processes: 4
unit_tests:
  python: {framework: pytest, tests: [unit], submit: [shop.py], visible: [test_files, test_total]}
