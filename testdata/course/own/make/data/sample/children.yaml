args: ["5"]
