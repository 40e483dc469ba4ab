requires: {python: [numpy, pandas]}
unit_tests:
  python: {framework: pytest, tests: [unit/], submit: [fare.ipynb], visible: [test_children]}
