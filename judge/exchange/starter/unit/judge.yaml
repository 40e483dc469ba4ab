unit_tests:
  python:
    framework: pytest
    visible_tests: [unit/test_visible.py]  # Students get these, and can try them.
    tests: [unit/test_hidden.py]
    submit: [leap.py]
