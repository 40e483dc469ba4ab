const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").slice(1);
console.log(lines.map((line, i) => {
  const [n, who] = line.split(" ");
  return `Case ${i + 1}: ${(who === "Alice" ? n % 3 === 1 : n % 3 !== 0) ? "Bob" : "Alice"}`;
}).join("\n"));
