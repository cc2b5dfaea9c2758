import { once } from "node:events";
import { listen } from "@mcp-cards/core/http";
import { ERAS } from "@mcp-cards/core/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { binOf, freePort, run, start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { httpApp } from "../src/http.js";
import { connected, sample } from "./server.js";

const FACT = "The port is 3000";
const withToken = { MCP_CONTEXT_CARD_TOKEN: "the-token" };
const published = { MCP_CONTEXT_CARD_PUBLISH_MEMORY: "1" };

/** It listens on loopback whatever HOST says; HOST only sets how it behaves. */
async function served(env = {}, files = sample) {
  const root = tempFolder(files);
  const { app, token, cardKey } = await httpApp({ MCP_CONTEXT_CARD_ROOT: root, ...env });
  onTestFinished(() => app.close());
  const url = `${await listen(app, { port: 0 })}/mcp`;
  const get = (path, headers = {}) => app.inject({ url: path, headers });
  return {
    root,
    get,
    token,
    cardKey,
    mcp: (given?) => connected({ url, headers: given && { authorization: `Bearer ${given}` } }),
  };
}

it("serves the project's files, with open CORS on the identity alone", async () => {
  const { get } = await served();
  const foreign = { origin: "https://other.example" };
  const instructions = await get("/AGENTS.md");
  expect([instructions.body, instructions.headers["content-type"]]).toEqual([
    sample["AGENTS.md"],
    "text/markdown; charset=utf-8",
  ]);
  expect((await get("/AGENTS.md", { "if-none-match": instructions.headers.etag })).statusCode).toBe(
    304,
  );
  expect(await get("/.well-known/fafa", foreign)).toMatchObject({
    body: sample["agent.fafa"],
    headers: { "access-control-allow-origin": "*" },
  });
  for (const path of ["/AGENTS.md", "/card", "/mcp"])
    expect((await get(path, foreign)).statusCode).toBe(403);
  expect((await get("/project.fafm")).statusCode).toBe(404);
  for (const path of (await get("/")).json().wellKnown)
    expect((await get(path)).statusCode).toBe(200);
});

it.each([
  [{ host: "other.example" }, "MCP_CONTEXT_CARD_ALLOWED_HOSTS"],
  [{ origin: "https://other.example" }, "MCP_CONTEXT_CARD_ALLOWED_ORIGINS"],
])("refuses %j, and names %s", async (headers, setting) => {
  const { get } = await served();
  expect((await get("/card", headers)).json().error.message).toContain(setting);
});

it("draws the card, and names a wrong option", async () => {
  const { get, cardKey } = await served();
  const card = await get(`/card?theme=&accent=%23123456&layout=portrait&expand=all&key=${cardKey}`);
  expect([card.statusCode, card.headers["cache-control"], card.body.includes(FACT)]).toEqual([
    200,
    "private, no-cache",
    true,
  ]);
  const wrong = await get("/card?theme=blue");
  expect([wrong.statusCode, wrong.json().error.message]).toEqual([
    400,
    expect.stringContaining("theme"),
  ]);
});

describe("the catalog", () => {
  const identifiers = async ({ get }) =>
    (await get("/.well-known/ai-catalog.json")).json().entries.map(({ identifier }) => identifier);

  it("lists what exists, under the identity's domain", async () => {
    const { get } = await served(published);
    expect((await get("/.well-known/ai-catalog.json")).json()).toMatchObject({
      specVersion: "0.9",
      host: { displayName: "The Shop", identifier: "example.com" },
      entries: [
        {
          identifier: "urn:air:example.com:mcp:shop",
          displayName: "The Shop: MCP server",
          url: "http://localhost/mcp/server-card",
        },
        {
          identifier: "urn:air:example.com:context:shop",
          description: expect.stringContaining("4 section(s): Test, Unit, Style"),
        },
        {
          identifier: "urn:air:example.com:memory:shop",
          description: expect.stringContaining("1 fact(s)"),
        },
        {
          identifier: "urn:air:example.com:identity:shop",
          url: "http://localhost/.well-known/fafa",
        },
      ],
    });
    expect(await get("/project.fafm")).toMatchObject({
      body: sample["project.fafm"],
      headers: { "cache-control": "private, no-cache" },
    });
  });

  it("leaves out unpublished memory and missing files", async () => {
    expect(await identifiers(await served())).toHaveLength(3);
    expect(await identifiers(await served(published, {}))).toEqual([
      "urn:air:localhost:mcp:mcp-context-card",
    ]);
  });
});

const exposures = [{ HOST: "0.0.0.0" }, { MCP_CONTEXT_CARD_TRUST_PROXY: "loopback" }];

describe.each([{}, withToken, ...exposures])("with %j", (env) => {
  it("shows a caller without the token no fact, path or import through any route or tool", async () => {
    const { get, mcp, root } = await served(env, {
      ...sample,
      "AGENTS.md": "@notes.md",
      "notes.md": FACT,
      "AGENTS.override.md": FACT,
    });
    const { call, client } = await mcp();
    const replies = [
      (await get("/card")).body,
      (await get("/card?key=undefined")).body,
      (await get("/project.fafm")).body,
      (await get("/.well-known/ai-catalog.json")).body,
    ];
    for (const { name } of (await client.listTools()).tools) {
      for (const args of [
        {},
        { id: "port", text: "x" },
        { query: "port", path: "." },
        { path: "a".repeat(300) },
      ])
        replies.push(JSON.stringify(await call(name, args)));
    }
    expect(replies.filter((reply) => reply.includes(FACT) || reply.includes(root))).toEqual([]);
  });

  it("takes writes and recalls only with the token, for which a link's key does not pass", async () => {
    const { mcp, token, cardKey } = await served(env);
    for (const wrong of [undefined, "wrong", cardKey]) {
      const { call } = await mcp(wrong);
      expect((await call("recall", { scope: "personal" })).isError).toBe(true);
      for (const tool of ["remember", "recall", "forget", "save_context_card"]) {
        expect((await call(tool, { id: "port", text: "x" })).text).toContain(
          "only with its bearer token",
        );
      }
    }
    const { call } = await mcp(token);
    expect((await call("remember", { id: "port", text: "4000" })).text).toBe("remembered: port");
    expect((await call("recall", { id: "port" })).text).toContain("4000");
    expect((await call("remember", { id: "mine", text: "x", scope: "personal" })).text).toContain(
      exposures.includes(env) ? "never served" : "remembered: mine",
    );
  });
});

it("shows published memory on an exposed server", async () => {
  const { get, mcp } = await served({ HOST: "0.0.0.0", ...published });
  const { call } = await mcp();
  expect((await get("/card")).body).toContain(FACT);
  expect((await call("recall", { id: "port" })).text).toContain(FACT);
  expect((await call("recall", { scope: "personal" })).isError).toBe(true);
  expect((await call("forget", { id: "port" })).isError).toBe(true);
});

it("is chosen by PORT in the built command, and prints a link and an entry that work", async () => {
  const env = { PORT: String(await freePort()) };
  const { match } = await start(binOf("context-card"), [], {
    cwd: tempFolder(sample),
    env,
    ready: /(http:\S+\/card\S*).*^(\{.*^\})/ms,
  });
  expect(await (await fetch(match[1])).text()).toContain(FACT);
  const entry = JSON.parse(match[2]).mcpServers["context-card"];
  const { call } = await connected(entry, { era: "modern" });
  expect((await call("remember", { id: "a", text: "b" })).text).toBe("remembered: a");
});

it("prints no secret when its token is set", async () => {
  const env = { ...withToken, PORT: String(await freePort()) };
  const options = { cwd: tempFolder(sample), env, ready: /bearer token/ };
  const { output } = await start(binOf("context-card"), ["--http"], options);
  expect(output()).not.toMatch(/the-token|key=/);
});

describe("a PORT that a host passed on", () => {
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';

  it.each(ERAS)("leaves a %s host on stdio, and the port free", async (era) => {
    const env = { PORT: String(await freePort()) };
    const target = { script: binOf("context-card"), cwd: tempFolder(sample), env };
    const { call } = await connected(target, { era });
    expect((await call("recall", { id: "port" })).text).toContain(FACT);
    await expect(fetch(`http://127.0.0.1:${env.PORT}/`)).rejects.toThrow();
  });

  it("is given up when a slow host speaks at last", async () => {
    const env = { PORT: String(await freePort()) };
    const { child, output } = await start(binOf("context-card"), [], { env, ready: /\/mcp/ });
    child.stdin.end(ping);
    expect(await once(child, "close")).toEqual([0, null]);
    expect(output()).toContain('"result":{}');
  });

  it("may be no port at all, which is an error only without a host", async () => {
    const env = { PORT: "70000" };
    expect((await run(binOf("context-card"), [], { env, input: ping })).stdout).toContain("result");
    expect(await run(binOf("context-card"), [], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("PORT is 70000"),
    });
  });
});
