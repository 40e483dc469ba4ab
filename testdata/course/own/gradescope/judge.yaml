autograder: {files: [autograder/]}
