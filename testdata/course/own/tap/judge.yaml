autograder: {files: [checks/], run: sh grade.sh, submit: [fare.c], visible: [children]}
