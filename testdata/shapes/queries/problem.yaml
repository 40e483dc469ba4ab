name: queries
limits: {time_limit: 2, memory: 256}
