const fs = require("fs");
const os = require("os");

const folder = fs.mkdtempSync(os.tmpdir() + "/idiom");
fs.writeFileSync(folder + "/input", fs.readFileSync("/dev/stdin"));
fs.copyFileSync(folder + "/input", "copy");
fs.rmSync(folder, { recursive: true });
fs.promises.readFile("copy", "utf8").then((text) => fs.writeFileSync(1, `${2n * BigInt(text)}\n`));
