import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderState } from "@mcp-cards/core/testing";
import { expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { contextCard } from "../src/index.js";
import { fafm, fenced, idsIn, project } from "./server.js";

it("says nothing of a project with no facts, and writes nothing", async () => {
  const root = tempFolder({ ".git/HEAD": "" });
  const before = folderState(root);
  const server = contextCard({ root });
  expect([await server.briefing(), await server.notesFor("Hello")]).toEqual([undefined, undefined]);
  expect(folderState(root)).toEqual(before);
});

it("briefs on the pinned, the important and the newest, and on nothing that is past", async () => {
  const filler = Array.from({ length: 100 }, (_, n) => ({ id: `f${n}`, text: `Filler ${n}` }));
  const { call, root } = await project({
    "a.js": "const rate = 5;\n",
    "project.fafm": fafm(
      { id: "high", text: "Important", priority: "high" },
      { id: "pin", text: "Pinned", priority: "critical" },
      { id: "over", text: "Over", priority: "critical", expires_at: "2001-01-01" },
      { id: "old", text: "Old" },
      ...filler,
    ),
  });
  await call("remember", { id: "rate", text: "The rate is 5", files: ["a.js:1"] });
  await call("remember", { id: "new", text: "New", replaces: "old" });
  await call("remember", { id: "me", text: "Mine", scope: "personal" });
  writeFileSync(join(root, "a.js"), "const rate = 6;\n");
  const text = await contextCard({ root }).briefing();
  const ids = idsIn(fenced(text));
  expect(ids.slice(0, 5)).toEqual(["pin", "high", "me", "new", "f99"]);
  expect(text).toMatch(/Mine \(personal[\s\S]*rate is 5 \(STALE: a.js:1 has changed/);
  expect(text).toContain(`recall has ${105 - ids.length} more facts.`);
});

it.each(["word ", "\u200b"])("keeps to its budgets with long facts of %j", async (unit) => {
  const facts = Array.from({ length: 30 }, (_, n) => ({
    id: `f${n}`,
    text: `Deploys go through staging ${n} ${unit.repeat(1000)}`,
  }));
  const server = contextCard({ root: tempFolder({ "project.fafm": fafm(...facts) }) });
  const briefing = await server.briefing();
  expect([briefing.length <= 1500, idsIn(briefing)[0]]).toEqual([true, "f29"]);
  expect(((await server.notesFor("Do deploys go through staging?")) ?? "").length).toBeLessThan(
    1001,
  );
});

it("adds the facts that bear on a prompt, the newer first, and otherwise nothing", async () => {
  const { call, root } = await project();
  await call("remember", { id: "logo", text: "The logo is green" });
  await call("remember", { id: "18", text: "Minimum supported Node is 18" });
  await call("remember", { id: "22", text: "Minimum supported Node is 22", replaces: "18" });
  await call("remember", { id: "24", text: "Minimum supported Node is 24", scope: "personal" });
  const { notesFor } = contextCard({ root });
  expect(idsIn(fenced(await notesFor("Which minimum Node is supported?")))).toEqual(["24", "22"]);
  expect(await notesFor("Write a haiku about autumn")).toBeUndefined();
});
