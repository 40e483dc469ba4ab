name: Count the corners of the convex hull
limits: {time_limit: 1, memory: 256}
