name: Add up the distances from the first town
limits: {time_limit: 1, memory: 256}
