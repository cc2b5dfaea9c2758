import { describe, expect, it, onTestFinished } from "vitest";
import {
  createHttpApp,
  discoveryRoutes,
  documentRoute,
  mcpRoute,
  serveHttp,
} from "../src/http/index.js";
import { notesServer } from "./notes-server.js";

function appWith(options = {}) {
  const app = createHttpApp(options);
  mcpRoute(app, notesServer());
  discoveryRoutes(app, notesServer());
  documentRoute(app, { path: "/private", type: "text/plain", private: true, body: () => "mine" });
  documentRoute(app, { path: "/none", type: "text/plain", body: () => undefined });
  onTestFinished(() => app.close());
  return app;
}

describe("the guards", () => {
  const exposed = { host: "0.0.0.0" };
  it.each([
    [{}, { host: "localhost:1" }, 200],
    [{}, { host: "[::1]:1" }, 200],
    [{}, { host: "evil.example" }, 403],
    [{}, { host: "127.0.0.1.evil.example" }, 403],
    [{}, { host: "evil.example@localhost" }, 403],
    [{}, { host: "evil.example", "x-forwarded-host": "localhost" }, 403],
    [{ allowedHosts: ["Cards.example"] }, { host: "cards.EXAMPLE:8" }, 200],
    [exposed, { host: "any.example" }, 200],
    [{ ...exposed, allowedHosts: ["cards.example"] }, { host: "any.example" }, 403],
    [{}, { origin: "http://localhost:5173" }, 200],
    [{}, { origin: "https://evil.example" }, 403],
    [{}, { origin: "null" }, 403],
    [{ allowedOrigins: ["https://App.example/"] }, { origin: "https://app.example" }, 200],
    [exposed, { host: "cards.example", origin: "https://cards.example" }, 200],
    [exposed, { host: "cards.example", origin: "https://cards.example:8" }, 403],
  ])("with %j answer %j with %i", async (options, headers, status) => {
    const response = await appWith(options).inject({ url: "/private", headers });
    expect(response.statusCode).toBe(status);
    if (status === 403)
      expect(response.json()).toMatchObject({ jsonrpc: "2.0", error: { code: -32000 }, id: null });
  });

  it("name no setting on a server that has none", async () => {
    for (const headers of [{ host: "other.example" }, { origin: "https://other.example" }]) {
      const response = await appWith().inject({ url: "/private", headers });
      expect(response.json().error.message).toMatch(/is not allowed\. .* localhost\.$/);
    }
  });
});

describe("discovery", () => {
  it("lets any page read the card, and revalidate it", async () => {
    const app = appWith();
    const headers = { origin: "https://any.example" };
    const card = await app.inject({ url: "/mcp/server-card", headers });
    expect(card.headers).toMatchObject({
      "content-type": "application/mcp-server-card+json",
      "access-control-allow-origin": "*",
      "cache-control": "public, max-age=3600",
    });
    expect(card.json()).toMatchObject({
      name: "com.example/notes",
      remotes: [{ url: "http://localhost/mcp" }],
    });
    expect((await app.inject("/.well-known/mcp/server-card")).body).toBe(card.body);
    expect(
      (await app.inject({ url: "/mcp/server-card", method: "OPTIONS", headers })).statusCode,
    ).toBe(204);
    const again = await app.inject({
      url: "/mcp/server-card",
      headers: { "if-none-match": `"x", W/${card.headers.etag}` },
    });
    expect([again.statusCode, again.body]).toEqual([304, ""]);
  });

  it("keeps a private document out of shared caches and other pages", async () => {
    const app = appWith();
    const { headers } = await app.inject("/private");
    expect(headers["cache-control"]).toBe("private, no-cache");
    expect(headers).not.toHaveProperty("access-control-allow-origin");
    expect((await app.inject("/none")).json().error.code).toBe("not_found");
  });

  it.each([
    [[], "http://localhost", "localhost"],
    [["10.0.0.0/8"], "http://localhost", "localhost"],
    [["loopback"], "https://cards.example", "cards.example"],
  ])("with the proxies %j publishes %s", async (trustedProxies, origin, domain) => {
    const headers = {
      "x-forwarded-proto": "https, http",
      "x-forwarded-host": "cards.example, inner",
    };
    const catalog = await appWith({ trustedProxies }).inject({
      url: "/.well-known/ai-catalog.json",
      headers,
    });
    expect(catalog.json()).toEqual({
      specVersion: "0.9",
      host: { displayName: "Notes" },
      entries: [
        {
          identifier: `urn:air:${domain}:mcp:notes`,
          type: "application/mcp-server-card+json",
          displayName: "Notes: MCP server",
          url: `${origin}/mcp/server-card`,
        },
      ],
    });
  });

  it("does not repeat a malformed URL", async () => {
    const { statusCode, body } = await appWith().inject("/%zz?token=secret");
    expect([statusCode, body.includes("secret")]).toEqual([400, false]);
  });

  it("refuses a proxy that is no address", () => {
    expect(() => createHttpApp({ trustedProxies: ["yes"] })).toThrow('"yes" is not an address');
  });
});

it("answers in JSON-RPC on a real port, and says when the port is taken", async () => {
  const { origin, close } = await serveHttp(notesServer(), { port: 0 });
  onTestFinished(close);
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const post = (body) => fetch(`${origin}/mcp`, { method: "POST", headers, body });
  const ping = await post('{"jsonrpc":"2.0","id":1,"method":"ping"}');
  expect(await ping.json()).toEqual({ jsonrpc: "2.0", id: 1, result: {} });
  expect(ping.headers.has("mcp-session-id")).toBe(false);
  expect((await (await post("{")).json()).error.code).toBe(-32700);
  expect((await fetch(`${origin}/mcp`)).status).toBe(405);
  await expect(
    serveHttp(notesServer(), { port: Number(new URL(origin).port) }),
  ).rejects.toMatchObject({ code: "port_in_use" });
});
