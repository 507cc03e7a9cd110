// Loaded with --require into each process that is measured.
const fs = module.require("node:fs");
const report = (bytes) => fs.appendFileSync(process.env.MEMORY_LOG, `${bytes}\n`);

process.on("exit", () => report(process.resourceUsage().maxRSS * 1024));
if (globalThis.gc) {
  process.on("SIGUSR2", () => {
    globalThis.gc();
    report(process.memoryUsage().heapUsed);
  });
}
