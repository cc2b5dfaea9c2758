import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { run, start } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { tempFolder } from "../../../test/support/folders.js";
import { withFileLock } from "../src/files/index.js";
import { newOwnerName } from "../src/files/lock-owner.js";

const counter = join(import.meta.dirname, "programs/count.mjs");

function setUp() {
  const folder = tempFolder({ n: "0" });
  return { folder, file: join(folder, "n") };
}

/** Leaves a lock as this process would take it, with one part of its owner's name changed. */
function plantLock(file, part, value) {
  const name = newOwnerName().split("-").with(part, value).join("-");
  mkdirSync(`${file}.lock`);
  writeFileSync(join(`${file}.lock`, name), "");
}

it("admits one process at a time", async () => {
  const { folder, file } = setUp();
  await Promise.all([1, 2, 3, 4].map(() => run(counter, [file, String(50 * DRILL_FACTOR)])));
  expect(readFileSync(file, "utf8")).toBe(String(200 * DRILL_FACTOR));
  expect(readdirSync(folder)).toEqual(["n"]);
});

it("waits for a living holder, names it, and takes over once it is killed", async () => {
  const { folder, file } = setUp();
  const { child } = await start(counter, [file, "hold"], { ready: /held/ });
  await expect(withFileLock(file, () => {}, { patienceMs: 100 })).rejects.toThrow(
    `locked by process ${child.pid}.`,
  );
  writeFileSync(`${file}.0123456789ab.tmp`, "half");
  child.kill("SIGKILL");
  expect(await withFileLock(file, () => "mine")).toBe("mine");
  expect(readdirSync(folder)).toEqual(["n"]);
});

it("breaks a lock whose pid now belongs to a later process", async () => {
  const { file } = setUp();
  plantLock(file, 1, "1000");
  expect(await withFileLock(file, () => "mine")).toBe("mine");
});

it("never breaks a lock from another machine or container", async () => {
  const { file } = setUp();
  plantLock(file, 2, "elsewhere");
  const waited = withFileLock(file, () => {}, { patienceMs: 100 });
  await expect(waited).rejects.toMatchObject({
    message: expect.stringContaining("another machine or container"),
    next: expect.stringContaining(`delete ${file}.lock`),
  });
});

it("serves calls in order, and is released by one that throws", async () => {
  const { file } = setUp();
  const order = [];
  const results = await Promise.allSettled(
    [1, 2, 3].map((n) =>
      withFileLock(file, async () => {
        order.push(n);
        if (n === 2) throw new Error("two");
      }),
    ),
  );
  expect(order).toEqual([1, 2, 3]);
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
});
