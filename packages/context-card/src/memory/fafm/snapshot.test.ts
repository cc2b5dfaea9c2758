import { fstatSync, readSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, it, vi } from "vitest";
import { tempFolder } from "../../../../../test/support/folders.js";
import { Snapshot } from "./snapshot.js";

vi.mock("node:fs", { spy: true });
afterEach(() => {
  vi.resetAllMocks();
  vi.restoreAllMocks();
});

function saved() {
  const path = join(tempFolder({ file: "one" }), "file");
  utimesSync(path, 1000.5, 1000.5);
  const snapshot = new Snapshot(Buffer.from("one"));
  return { path, isCurrent: (how?) => snapshot.isCurrent(path, how) };
}

it("stops reading a file that has settled, yet sees an edit that keeps its size and mtime", async () => {
  const { path, isCurrent } = saved();
  expect(isCurrent()).toBe(true);
  await sleep(150);
  expect(isCurrent()).toBe(true);
  vi.mocked(readSync).mockClear();
  expect(isCurrent()).toBe(true);
  expect(readSync).not.toHaveBeenCalled();
  writeFileSync(path, "two");
  utimesSync(path, 1000.5, 1000.5);
  expect(isCurrent()).toBe(false);
  await sleep(150);
  expect([isCurrent(), isCurrent()]).toEqual([false, false]);
  rmSync(path);
  expect(isCurrent()).toBe(false);
});

/** A file system whose clock stands at `nanoseconds`, and a way to set ours. */
function stopClock(nanoseconds) {
  vi.mocked(fstatSync).mockReturnValue({ size: 3n, mtimeNs: nanoseconds, ctimeNs: nanoseconds });
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  return (ms) => now.mockReturnValue(ms);
}

it.for([
  [5_015_000_000n, 16],
  [4_000_000_000n, 2000],
])("sees an edit within the tick that began at %s ns", ([time, tickMs]) => {
  const { path, isCurrent } = saved();
  const setTime = stopClock(time);
  expect(isCurrent()).toBe(true);
  setTime(tickMs);
  expect(isCurrent()).toBe(true);
  writeFileSync(path, "two");
  setTime(60_000);
  expect(isCurrent()).toBe(false);
});

it("trusts no time when it is thorough", () => {
  const { path, isCurrent } = saved();
  const setTime = stopClock(1n);
  isCurrent();
  setTime(60_000);
  isCurrent();
  writeFileSync(path, "two");
  expect([isCurrent(), isCurrent({ thorough: true })]).toEqual([true, false]);
});
