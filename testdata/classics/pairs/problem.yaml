name: Count the pairs of equal numbers
limits: {time_limit: 1, memory: 256}
