unit_tests:
  c: {framework: gtest, tests: [unit/], submit: [fare.c], visible: [Fare.Children]}
