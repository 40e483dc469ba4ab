unit_tests:
  java: {framework: junit, tests: [unit/], submit: [Fare.java], visible: [FareTest.children], libraries: [assertj-core, hamcrest, mockito-core]}
