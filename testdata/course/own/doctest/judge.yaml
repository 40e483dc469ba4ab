unit_tests:
  cpp: {framework: doctest, tests: [unit/], submit: [fare.h], visible: ["children pay half"]}
