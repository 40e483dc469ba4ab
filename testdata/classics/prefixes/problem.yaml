name: Add up how far each suffix matches the whole text
limits: {time_limit: 1, memory: 256}
