unit_tests:
  c: {framework: check, tests: [unit/], submit: [fare.c], visible: [children]}
