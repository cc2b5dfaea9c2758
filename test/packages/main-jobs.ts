// What each server is for, done through an installed command.
import { join } from "node:path";
import { connect } from "@mcp-cards/core/testing";
import { expect, onTestFinished } from "vitest";
import { binOf, run, start } from "../support/commands.js";
import { tempFolder } from "../support/folders.js";
import { inheritedSettings } from "../support/settings.js";

/** A script, and the words that come before a server's own arguments. */
type Command = [script: string, ...words: string[]];

/** A project, and settings that keep a command away from the data of whoever runs the tests. */
export function sandbox(): { cwd: string; env: Record<string, string | undefined> } {
  const home = tempFolder({ "project/AGENTS.md": "# Weather\n\n## Test\n\nRun it.\n" });
  const unset = [...inheritedSettings(), "NODE_PATH", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];
  const env = {
    ...Object.fromEntries(unset.map((name) => [name, undefined])),
    ...Object.fromEntries(
      ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"].map((name) => [name, home]),
    ),
    ROLECARD_MCP_HTTP_PORT: "off",
  };
  return { cwd: join(home, "project"), env };
}

async function open([script, ...args]: Command, more = {}) {
  const { cwd, env } = sandbox();
  const connection = await connect({ script, args, cwd, env: { ...env, ...more } });
  onTestFinished(connection.close);
  return async (tool: string, input?: Record<string, unknown>) => {
    const { text, isError } = await connection.call(tool, input);
    expect(isError, text).toBeUndefined();
    return text;
  };
}

async function carryACard([script, ...words]: Command, agentCard: Command): Promise<void> {
  const env = { ...sandbox().env, PORT: "0" };
  const { match } = await start(script, words, { env, ready: /http:\/\/127\.0\.0\.1:\d+(?=\D)/ });
  const added = await run(script, [...words, "account", "add", "ana", "--json"], { env });
  const { agentToken, address } = JSON.parse(added.stdout);
  const body = JSON.stringify({ address, title: "Rain tomorrow", body: "Bring a coat." });
  expect((await fetch(`${match[0]}/api/v1/cards`, { method: "POST", body })).status).toBe(201);
  const settings = {
    AGENT_CARD_URL: match[0],
    AGENT_CARD_ALLOW_HTTP: "1",
    AGENT_CARD_TOKEN: agentToken,
  };
  expect(await (await open(agentCard, settings))("inbox")).toContain("Rain tomorrow");
}

const document = JSON.stringify({
  $schema: "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
  name: "com.example/weather",
  version: "1.0.0",
  description: "Forecasts",
});

export const mainJobs: Record<string, (command: Command) => Promise<void>> = {
  async "context-card"(command) {
    const call = await open(command);
    expect(await call("read_agents_md", { section: "Test" })).toContain("Run it.");
    await call("remember", { text: "It rains" });
    expect(await call("recall", { query: "rains" })).toContain("It rains");
    const [script, ...words] = command;
    expect((await run(script, [...words, "card"], sandbox())).stdout).toContain("<html");
  },
  async rolecard(command) {
    const call = await open(command);
    await call("role_save", { name: "pilot", content: "# Pilot\n\nCalm." });
    expect(await call("role_context_render", { name: "pilot" })).toContain("Calm.");
  },
  "agent-card": (command) => carryACard([binOf("relay")], command),
  relay: (command) => carryACard(command, [binOf("agent-card")]),
  async "card-renderer"(command) {
    expect(await (await open(command))("render_card", { document })).toContain("Forecasts");
  },
  async conformance(command) {
    expect(await (await open(command))("check_document", { text: document })).toMatch(/^Passed/i);
  },
};
