unit_tests:
  cpp: {framework: catch2, tests: [unit/], submit: [fare.h], visible: ["children pay half"]}
