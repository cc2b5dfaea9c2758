import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished } from "vitest";
import { binOf, run } from "./support/commands.js";
import { repository, tempFolder } from "./support/folders.js";

it("start draws this repository's card, and prints an entry that serves any project", async () => {
  const card = join(repository, "context-card.html");
  rmSync(card, { force: true });
  const { status, stdout } = await run(join(repository, "scripts/start.mjs"), []);
  expect(status).toBe(0);
  expect(readFileSync(card, "utf8")).toContain("Composable MCP servers");

  const { args } = JSON.parse(stdout.slice(stdout.indexOf("{"))).mcpServers["context-card"];
  const cwd = tempFolder({ "AGENTS.md": "Elsewhere." });
  const { client, call, close } = await connect({
    script: args[0],
    args: args.slice(1),
    cwd,
    env: { PATH: "", PORT: "1" },
  });
  onTestFinished(close);
  expect((await client.listTools()).tools).toHaveLength(10);
  expect((await call("read_agents_md")).text).toBe("Elsewhere.");
});

it("this repository's AGENTS.md is up to date", async () => {
  const { status, stderr } = await run(binOf("context-card"), ["author", "--check"], {
    cwd: repository,
  });
  expect([status, stderr]).toEqual([0, "AGENTS.md is up to date.\n"]);
});
