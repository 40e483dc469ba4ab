unit_tests:
  java: {framework: junit, tests: [unit], submit: [Cart.java], visible: [LargeTest.totals, CartTest.Filled.totals]}
