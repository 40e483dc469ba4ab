problems: [{path: twice, points: 40}]
items: [{name: style, points: 10}]
roster: roster.csv
timezone: UTC
due: 2026-12-25
late: {per_day: 10%}
counts: best
