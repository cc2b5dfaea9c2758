import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { run, start } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { tempFolder } from "../../../test/support/folders.js";
import { withFileLock, writeFileAtomic } from "../src/files/index.js";
import { newOwnerName } from "../src/files/lock-owner.js";

const counter = join(import.meta.dirname, "programs/count.mjs");

function setUp() {
  const folder = tempFolder({ n: "0" });
  return { folder, file: join(folder, "n") };
}

/** Leaves a lock as this process would take it, with one part of its owner's name changed. */
function plantLock(file, part, value, make = (path) => mkdirSync(path)) {
  const name = newOwnerName().split("-").with(part, value).join("-");
  mkdirSync(`${file}.lock`);
  const owner = join(`${file}.lock`, name);
  make(owner, "");
  return owner;
}

/** Makes a waiter's clock jump ahead each time that it looks. */
function hurry(onTick = () => {}) {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => {
    now += 250;
    onTick(now);
    return now;
  });
  onTestFinished(() => clock.mockRestore());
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
  await expect(withFileLock(file, () => {}, { timeoutMs: 100 })).rejects.toThrow(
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

it.each([
  ["a folder", (path) => mkdirSync(path)],
  ["a file", writeFileSync],
])("takes over from another container that left %s and fell silent", async (_, make) => {
  const { folder, file } = setUp();
  plantLock(file, 2, "elsewhere", make);
  hurry();
  await withFileLock(file, () => writeFileAtomic(file, "1"));
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["n"], "1"]);
});

it("waits for another container that is still at work, however wrong its clock", async () => {
  const { file } = setUp();
  const owner = plantLock(file, 2, "elsewhere");
  hurry((now) => utimesSync(owner, now, now));
  await expect(withFileLock(file, () => {})).rejects.toThrow("another machine or container");
});

it("shows that it is at work, in a folder that the file's other writers can clear", async () => {
  const { folder, file } = setUp();
  chmodSync(folder, 0o777);
  await withFileLock(file, async () => {
    const owner = join(`${file}.lock`, readdirSync(`${file}.lock`)[0]);
    for (const made of [`${file}.lock`, owner])
      expect(statSync(made).mode).toBe(statSync(folder).mode);
    utimesSync(owner, 1, 1);
    await vi.waitFor(() => expect(statSync(owner).mtimeMs).toBeGreaterThan(1000), 30_000);
  });
});

it.each([
  ["before its write", false, {}],
  ["in the middle of its write", true, {}],
  ["holding a whole folder", true, { wholeFolder: true }],
])("lets a holder that lost its lock %s change nothing", async (_, midway, options) => {
  const { folder, file } = setUp();
  const locked = options.wholeFolder ? join(folder, "all") : file;
  const loseLock = async () => {
    // To another process, this one now looks like a silent one in another container.
    const [own] = readdirSync(`${locked}.lock`);
    const foreign = own.split("-").with(2, "elsewhere").join("-");
    renameSync(join(`${locked}.lock`, own), join(`${locked}.lock`, foreign));
    await run(join(import.meta.dirname, "programs/take-over.mjs"), [locked, file]);
  };
  async function* stalling() {
    yield "stale";
    if (midway) await loseLock();
  }
  const stalled = async () => {
    if (!midway) await loseLock();
    await writeFileAtomic(file, stalling());
  };
  await expect(withFileLock(locked, stalled, options)).rejects.toMatchObject({ code: "lock_lost" });
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["n"], "taken over"]);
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
