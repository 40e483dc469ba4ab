exit_code: 2
