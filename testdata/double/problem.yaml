name: Double
limits: {time_limit: 0.5, memory: 32, output: 1, compilation_time: 5, compilation_memory: 512}
