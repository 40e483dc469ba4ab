unit_tests:
  c: {framework: unity, tests: [unit/], submit: [fare.c], visible: [test_children]}
