name: Find the longest rising subsequence of a permutation, and count its inversions
limits: {time_limit: 1, memory: 256}
