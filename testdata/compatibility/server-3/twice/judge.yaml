input: {lines: [n], where: {n: 1..10^6}}
