const { Worker } = require("worker_threads");

process.memoryUsage();
require("crypto").randomBytes(8);
console.error(new Date().toString(), (1234.5).toLocaleString(), process.hrtime.bigint());
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const code = "const t = require('worker_threads'); t.parentPort.postMessage(2 * t.workerData)";
    new Worker(code, { eval: true, workerData: line, resourceLimits: { stackSizeMb: 64 } }).on("message", console.log);
  });
