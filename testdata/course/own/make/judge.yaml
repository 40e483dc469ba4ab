build: {run: make, program: fare, files: [build/]}
