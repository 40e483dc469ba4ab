name: Count the paths of two edges with equal colours, and add up the depths of the leaves
limits: {time_limit: 1, memory: 256}
