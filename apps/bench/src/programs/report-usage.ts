// Loaded before a command, to record what it used.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const STATUS = "/proc/self/status";

if (isMainThread) {
  process.on("SIGTERM", () => process.exit());
  process.on("exit", () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    // On Linux, maxRSS starts at the parent's size.
    const own = existsSync(STATUS) && /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))?.[1];
    const megabytes = (Number(own || maxRSS) * 1024) / 1e6;
    const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
    writeFileSync(String(process.env.USAGE_FILE), JSON.stringify({ megabytes, cpuSeconds }));
  });
}
