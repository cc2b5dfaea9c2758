// Adds one to the number in a file, under its lock, as often as asked; or just holds the lock.
import { readFileSync } from "node:fs";
import { withFileLock, writeFileAtomic } from "../../dist/files/index.js";

const [file, times] = process.argv.slice(2);
if (times === "hold") {
  await withFileLock(file, () => new Promise(() => setInterval(() => console.log("held"), 20)));
}
for (let done = 0; done < Number(times); done++) {
  await withFileLock(file, () =>
    writeFileAtomic(file, `${Number(readFileSync(file, "utf8")) + 1}`),
  );
}
