// Preloaded into a measured process, to report its peak memory on file descriptor 3.
process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));
