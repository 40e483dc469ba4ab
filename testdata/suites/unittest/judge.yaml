processes: 4
unit_tests:
  python: {framework: unittest, tests: [unit], submit: [shop.py], visible: [Large.test_total]}
