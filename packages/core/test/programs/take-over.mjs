// Waits for a lock on a clock that runs a hundred times too fast, and then writes a file.
import { withFileLock, writeFileAtomic } from "../../dist/files/index.js";

const [locked, file] = process.argv.slice(2);
const now = performance.now.bind(performance);
performance.now = () => now() * 100;
await withFileLock(locked, () => writeFileAtomic(file, "taken over"), { timeoutMs: Infinity });
