name: reals
limits: {time_limit: 2, memory: 256}
validator_flags: float_tolerance 1e-6
