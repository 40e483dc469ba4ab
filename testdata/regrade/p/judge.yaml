{"input": {"lines": ["n"], "where": {"n": "1..100"}}}
