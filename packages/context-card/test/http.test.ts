import { listen } from "@mcp-cards/core/http";
import { describe, expect, it, onTestFinished } from "vitest";
import { binOf, freePort, start } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { httpApp } from "../src/http.js";
import { connected, sample } from "./server.js";

const FACT = "The port is 3000";
const exposed = { HOST: "0.0.0.0", MCP_CONTEXT_CARD_TOKEN: "the-token" };
const published = { MCP_CONTEXT_CARD_PUBLISH_MEMORY: "1" };

/** It listens on loopback whatever HOST says; HOST only sets how it behaves. */
async function served(env = {}, files = sample) {
  const root = tempFolder(files);
  const { app } = await httpApp({ MCP_CONTEXT_CARD_ROOT: root, ...env });
  onTestFinished(() => app.close());
  const url = `${await listen(app, { port: 0 })}/mcp`;
  const get = (path, headers = {}) => app.inject({ url: path, headers });
  return {
    root,
    get,
    mcp: (token?) => connected({ url, headers: token && { authorization: `Bearer ${token}` } }),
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
  const { get } = await served();
  const card = await get("/card?theme=&accent=%23123456&layout=portrait&expand=all");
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
        { identifier: "urn:air:example.com:mcp:shop", url: "http://localhost/mcp/server-card" },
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

describe.each([exposed, { ...exposed, HOST: "", MCP_CONTEXT_CARD_TRUST_PROXY: "loopback" }])(
  "exposed by %j",
  (env) => {
    it("shows no fact, path or import through any route or tool", async () => {
      const { get, mcp, root } = await served(env, {
        ...sample,
        "AGENTS.md": "@notes.md",
        "notes.md": FACT,
        "AGENTS.override.md": FACT,
      });
      const { call, client } = await mcp();
      const replies = [
        (await get("/card")).body,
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

    it("takes writes only with the token, and never personal ones", async () => {
      const { mcp } = await served(env);
      for (const token of [undefined, "wrong"]) {
        const { call } = await mcp(token);
        for (const tool of ["remember", "forget", "save_context_card"]) {
          expect((await call(tool, { id: "port", text: "x" })).text).toContain(
            "only with its bearer token",
          );
        }
      }
      const { call } = await mcp("the-token");
      expect(await call("remember", { id: "port", text: "4000" })).toMatchObject({
        text: "remembered: port",
        hints: "It replaced an earlier text.",
      });
      expect((await call("remember", { text: "x", scope: "personal" })).text).toContain(
        "never served",
      );
    });
  },
);

it("shows published memory on an exposed server", async () => {
  const { get, mcp } = await served({ HOST: "0.0.0.0", ...published });
  const { call } = await mcp();
  expect((await get("/card")).body).toContain(FACT);
  expect((await call("recall", { id: "port" })).text).toBe(FACT);
  expect((await call("recall", { scope: "personal" })).isError).toBe(true);
  expect((await call("forget", { id: "port" })).isError).toBe(true);
});

it("is chosen by PORT in the built command", async () => {
  const env = { PORT: String(await freePort()) };
  const { match } = await start(binOf("context-card"), [], {
    cwd: tempFolder(sample),
    env,
    ready: /http:\S+\/mcp/,
  });
  const { call } = await connected({ url: match[0] }, { era: "modern" });
  expect((await call("remember", { id: "a", text: "b" })).text).toBe("remembered: a");
});
