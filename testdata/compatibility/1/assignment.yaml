name: HW
problems:
  - {path: twice, points: 40, files: ["twice*"]}
roster: roster.csv
column: HW
languages: {c: {flags: [-std=c11]}, python: {}}
timezone: Europe/Berlin
due: "2026-03-01 23:59"
late: {per_day: 10%, max_days: 3}
extensions: {ben: "2026-03-04 23:59"}
scoring: cases
feedback: counterexample
assign: [{file: upload.c, student: ben, problem: twice}]
adjust: [{student: cy, problem: twice, points: 5, reason: oral exam}]
