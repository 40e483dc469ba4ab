{"autograder": {"files": ["grade.sh"], "run": "sh grade.sh 2", "submit": ["p.c"]}}
