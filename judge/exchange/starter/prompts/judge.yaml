input:
  lines: [width, height]
  where:
    width: 1..1000
    height: 1..1000
output:
  prompts: ignore  # What a program prints before it reads is not compared.
  compare: values  # Nor are its words.
