import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { binOf } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { tempFolder } from "../../../test/support/folders.js";
import { connected, fafm } from "./server.js";

const launch = (root, era?) => connected({ script: binOf("context-card"), cwd: root }, { era });
const storedFacts = (root) => parse(readFileSync(join(root, "project.fafm"), "utf8")).memory.facts;
const storedIds = (root) => storedFacts(root).map(({ id }) => id);

it("keeps all 400 facts that four processes remember at once", async () => {
  const root = tempFolder();
  const servers = await Promise.all(
    ["legacy", "modern", "legacy", "modern"].map((era) => launch(root, era)),
  );
  const ids = Array.from({ length: 400 * DRILL_FACTOR }, (_, n) => `fact-${n}`);
  const remember = (id, n) => servers[n % 4].call("remember", { id, text: `Fact ${n}` });
  const replies = [];
  // In waves, or the last call of a long drill would outwait the client.
  for (let at = 0; at < ids.length; at += 400)
    replies.push(...(await Promise.all(ids.slice(at, at + 400).map(remember))));
  expect(replies.map(({ text }) => text)).toEqual(ids.map((id) => `remembered: ${id}`));
  expect(storedIds(root).sort()).toEqual(ids.toSorted());
});

it("keeps every tag when processes remember one text at once", async () => {
  const root = tempFolder();
  const servers = await Promise.all([launch(root), launch(root)]);
  const tags = [..."abcdefghij"];
  await Promise.all(
    tags.map((tag, n) => servers[n % 2].call("remember", { text: "One fact", tags: [tag] })),
  );
  expect(storedFacts(root).map((fact) => fact.tags.sort())).toEqual([tags]);
});

it("keeps every acknowledged fact when writers are killed mid-write", async () => {
  const root = tempFolder({
    "project.fafm": fafm(
      ...Array.from({ length: 1000 }, (_, n) => ({ id: `old-${n}`, text: "padding ".repeat(100) })),
    ),
  });
  const acknowledged = [];
  let killedHoldingLock = 0;
  for (let round = 0; round < 5 * DRILL_FACTOR || killedHoldingLock === 0; round++) {
    const { call, pid } = await launch(root);
    const remember = async (id) => {
      expect((await call("remember", { id, text: id })).text).toBe(`remembered: ${id}`);
      acknowledged.push(id);
    };
    // This write has to get past whatever the last killed writer left.
    await remember(`round-${round}`);
    // The temporary file exists only while a write is under way.
    let sightings = 0;
    const isWriting = () => {
      try {
        return readdirSync(root, { recursive: true }).some((name) => name.endsWith(".tmp"));
      } catch {
        // The lock's folder went while it was being listed.
        return false;
      }
    };
    const watcher = setInterval(() => {
      if (isWriting() && ++sightings === 2 + round) process.kill(pid, "SIGKILL");
    });
    const writeUntilKilled = async () => {
      for (let n = 0; ; n++) await remember(`${round}-${n}`);
    };
    await expect(writeUntilKilled()).rejects.toThrow(/closed/i);
    clearInterval(watcher);
    if (readdirSync(root).includes("project.fafm.lock")) killedHoldingLock++;
    expect(storedIds(root)).toEqual(expect.arrayContaining(["old-0", "old-999", ...acknowledged]));
  }
  await (await launch(root)).call("remember", { text: "after" });
  expect(readdirSync(root)).toEqual(["project.fafm"]);
});
