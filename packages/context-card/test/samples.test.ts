import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { samplesFolder } from "../../../test/support/folders.js";
import { project, sample } from "./server.js";

/** Forgetting what was just remembered leaves the file as it was, but for its timestamp. */
async function expectRoundTrip(content) {
  const { call, read } = await project({ "project.fafm": content });
  const unstamped = (text) =>
    text.replace(/^last_etched:.*/m, "").replace(/^ {2}facts: \[\]\n/m, "");
  expect((await call("remember", { id: "added", text: "x" })).isError).toBeUndefined();
  await call("forget", { id: "added" });
  expect(unstamped(read("project.fafm"))).toBe(unstamped(content));
}

it("leaves no trace of a forgotten fact", () => expectRoundTrip(sample["project.fafm"]));

const instructions = samplesFolder("agents-md");
const faf = samplesFolder("faf");
const textOf = (folder, name) => readFileSync(join(folder, name), "utf8");
/** Each row of the folder's table of sources whose file matches, with what the row says. */
const rows = (folder, pattern) =>
  [...textOf(folder, "SOURCES.md").matchAll(pattern)].map(([, name, said]) => [name, said]);
const sources = async (files) =>
  JSON.parse((await (await project(files)).call("list_context_sources")).text);

if (instructions) {
  it.each(rows(instructions, /^\| `(\S+\.md)` \|.*\| \d+ \| (\d+) \|/gm))(
    "%s has %s headings",
    async (name, count) => {
      expect((await sources({ "AGENTS.md": textOf(instructions, name) })).context.sections).toBe(
        Number(count),
      );
    },
  );
}

if (faf) {
  it.each(rows(faf, /^\| `(\S+\.fafm)` \|.*\| (\d+) facts?\b/gm))(
    "%s has %s facts",
    async (name, count) => {
      expect((await sources({ "project.fafm": textOf(faf, name) })).memory.facts).toBe(
        Number(count),
      );
      await expectRoundTrip(textOf(faf, name));
    },
  );

  it.each(rows(faf, /^\| `(\S+\.fafa)` \|.*\| (No|\d+) capabilities/gm))(
    "%s has %s capabilities",
    async (name, count) => {
      const { readIdentity } = await import("../src/identity/fafa.js");
      const { root } = await project({ "agent.fafa": textOf(faf, name) });
      expect((await readIdentity(root)).identity.capabilities).toHaveLength(Number(count) || 0);
    },
  );

  it.each(rows(faf, /^\| `(\S+\.faf)` \|.*(BEST|BETTER)/gm))(
    "%s gives the tier %s",
    async (name, tier) => {
      const { call } = await project({ "project.faf": textOf(faf, name) });
      expect((await call("author_agents_md")).text).toMatch(`<!-- ${tier} `);
    },
  );
}
