unit_tests:
  c: {framework: cmocka, tests: [unit/], submit: [fare.c], visible: [children]}
