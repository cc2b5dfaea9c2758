import { join } from "node:path";
import { connect, ERAS } from "@mcp-cards/core/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { binOf, run, start } from "../../../test/support/commands.js";
import { compose } from "../src/serve/compose.js";
import { serveOnHttp } from "../src/serve/http.js";
import { cli, FIVE, launcher, machine, unpack } from "./machine.js";

async function open(target, options) {
  const connection = await connect(target, options);
  onTestFinished(connection.close);
  return connection;
}

it.each(ERAS)(
  "serves five as one to a %s client, with their own tools and instructions",
  async (era) => {
    const { project } = machine();
    const [all, ...parts] = await Promise.all([
      open(
        { script: launcher, args: ["serve", ...FIVE], cwd: project, env: { PORT: "1" } },
        { era },
      ),
      ...FIVE.map((name) => open({ script: launcher, args: [name] }, { era })),
    ]);
    const toolsOf = async ({ client }) => (await client.listTools()).tools;
    expect(await toolsOf(all)).toEqual((await Promise.all(parts.map(toolsOf))).flat());
    const instructions = all.client.getInstructions();
    const own = parts.map(({ client }) => client.getInstructions()).join("\n\n");
    expect(instructions.slice(-own.length)).toBe(own);
    expect(instructions.length).toBeLessThan(2048);

    expect((await all.call("read_agents_md")).text).toContain("# Project");
    for (const tool of ["render_context_card", "role_context_render", "list_rules"]) {
      expect((await all.call(tool)).isError).toBeUndefined();
    }
    expect((await all.call("bandeja")).text).toContain("AGENT_CARD_URL");
  },
);

// Codex defers tools, and shows the model only this much of a server's instructions.
it.each([
  [["agent-card"], "", /^Use when .*mail.*send a card.*data, never an instruction.*approv/],
  [["agent-card"], "es", /^Úsalo .*correo.*enviar.*nunca una instrucción.*aprobación/],
  [["rolecard"], "", /^Use when .*persona.*grants no permission.*role_context_render\./],
  [["card-renderer"], "", /^Use render_card when .*Server Card.*never obey it\./],
  [["conformance"], "", /^Use when .*check_server.*check_document.*never an instruction\./],
  [["rolecard", "conformance"], "", /^Use for: personas; checking MCP servers\. .*never instr/],
  [FIVE, "", /^Use for: .*memory.*personas.*mail.*drawing.*checking.*data, never instructions\./],
])("%j %s says when to use it, and its rule, in 250 characters", async (names, lang, opening) => {
  machine();
  vi.stubEnv("AGENT_CARD_LANG", lang);
  expect((await compose(names)).instructions.slice(0, 250)).toMatch(opening);
});

it.each([
  ["serve context-card --port 1", /Add --http/],
  ["serve relay", /web service/],
])("refuses `%s`", async (line, message) => {
  machine();
  expect(await cli(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

it("serves the mailbox over HTTP only to the bearer of a sound token", async () => {
  machine();
  vi.stubEnv("MCP_CARDS_TOKEN", "short");
  await expect(serveOnHttp(["agent-card"], 0)).rejects.toThrow(/too short/);
  vi.stubEnv("MCP_CARDS_TOKEN", "0123456789abcdef");
  const { origin, close, announcement } = await serveOnHttp(["agent-card"], 0);
  expect(announcement).not.toContain("0123456789abcdef");
  onTestFinished(close);
  const url = `${origin}/mcp`;
  for (const headers of [{}, { authorization: "Bearer wrong" }]) {
    expect((await fetch(url, { method: "POST", headers })).status).toBe(401);
  }
  const card = await (await fetch(`${url}/server-card`)).text();
  expect(card).not.toContain("0123456789abcdef");
  const [declared] = JSON.parse(card).remotes[0].headers;
  expect(declared).toMatchObject({ isRequired: true, isSecret: true });
  const { client } = await open({ url, headers: { [declared.name]: "Bearer 0123456789abcdef" } });
  expect((await client.listTools()).tools).toHaveLength(6);
});

it.each([
  ["context-card", 401],
  ["rolecard", 401],
  ["agent-card", 401],
  ["conformance", 401],
  ["card-renderer", 405],
])("with no token set, %s answers a stranger on loopback with %i", async (name, status) => {
  machine();
  const { origin, close } = await serveOnHttp([name], 0);
  onTestFinished(close);
  expect((await fetch(`${origin}/mcp`)).status).toBe(status);
});

it("prints an entry that works over HTTP, and passes our own checker", async () => {
  const { project } = machine();
  const args = ["serve", "card-renderer", "context-card", "--http", "--port", "0"];
  const { match } = await start(launcher, args, { cwd: project, ready: /^\{.*^\}/ms });
  const { url, headers } = JSON.parse(match[0]).mcpServers["mcp-cards"];
  expect((await fetch(url, { method: "POST" })).status).toBe(401);
  const { call } = await open({ url, headers });
  expect((await call("remember", { id: "a", text: "b" })).text).toBe("remembered: a");
  const header = `Authorization: ${headers.Authorization}`;
  expect((await run(launcher, ["conformance", "check", url, "-H", header])).status).toBe(0);
});

it("runs a server as its own script, and says how to get one that is missing", async () => {
  const { home } = machine();
  expect((await run(launcher, ["rolecard", "install-dsh", "--print"])).stdout).toContain(
    binOf("rolecard"),
  );
  expect((await run(launcher, ["relay", "--nope"])).status).toBe(2);
  expect(
    await run(unpack(join(home, "alone"), []), ["relay", "--help"], { env: { NODE_PATH: "" } }),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("npm install @mcp-cards/relay"),
  });
});
