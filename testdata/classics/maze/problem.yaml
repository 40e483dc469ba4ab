name: Add up the distances from the first open cell
limits: {time_limit: 1, memory: 256}
