unit_tests:
  python: {framework: pytest, tests: [unit/test_words.py], submit: [words.py], visible: [test_one_word]}
