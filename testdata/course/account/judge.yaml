unit_tests:
  java: {framework: junit, tests: [unit/AccountTest.java], submit: [Account.java], visible: [AccountTest.takesDeposits]}
