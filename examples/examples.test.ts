import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished } from "vitest";
import { repository, tempFolder } from "../test/support/folders.js";

async function launch(example, era?) {
  const cwd = tempFolder({ "AGENTS.md": "## Test\nRun it.", "README.md": "# Shop\n" });
  const connection = await connect(
    { script: join(import.meta.dirname, "dist", `${example}.js`), cwd },
    { era },
  );
  onTestFinished(connection.close);
  return { cwd, ...connection };
}

it.each([
  ["mount-v1", "legacy", 10],
  ["mount-v2", "legacy", 10],
  ["mount-v2", "modern", 10],
  ["own-server", "modern", 11],
])("%s serves a %s client", async (example, era, count) => {
  const { client, call } = await launch(example, era);
  expect((await client.listTools()).tools).toHaveLength(count);
  expect((await call("read_agents_md", { section: "test" })).text).toBe("## Test\n\nRun it.");
  await call("remember", { id: "a", text: "Mounted" });
  expect((await call("recall", { id: "a" })).text).toContain("\nMounted\n");
  expect((await call("render_context_card", { expanded: "true" })).text).toContain("Mounted");
});

it("own-server has its own tool", async () => {
  const { call } = await launch("own-server");
  expect((await call("count_words", { text: "one two" })).structuredContent).toEqual({ words: 2 });
});

it("own-formats keeps memory and identity its own way", async () => {
  const { call, cwd } = await launch("own-formats");
  await call("remember", { id: "a", text: "Deploys are on Tuesday" });
  await call("remember", { id: "b", text: "Gone" });
  await call("forget", { id: "b" });
  expect((await call("recall", { query: "deploying" })).text).toContain(
    "[a] Deploys are on Tuesday",
  );
  expect(JSON.parse(readFileSync(join(cwd, "memory.json"), "utf8"))).toMatchObject([{ id: "a" }]);
  expect(readdirSync(cwd)).not.toContain("project.fafm");
  expect((await call("whoami")).text).toBe("Shop");
});

it("the manual quotes the examples as they are", () => {
  const manual = readFileSync(join(repository, "docs/composing.md"), "utf8");
  for (const example of ["mount-v1", "mount-v2", "own-server"]) {
    expect(manual).toContain(
      readFileSync(join(import.meta.dirname, "src", `${example}.ts`), "utf8"),
    );
  }
});
