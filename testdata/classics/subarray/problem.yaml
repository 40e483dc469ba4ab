name: Find the largest sum of a run
limits: {time_limit: 1, memory: 256}
