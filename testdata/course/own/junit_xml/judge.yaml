autograder:
  files: [checks/]
  run: python3 -m pytest --junitxml=report.xml
  results: report.xml
  submit: [fare.py]
  visible: ["*children"]
