limits: {time_limit: 2}
