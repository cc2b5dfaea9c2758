import { rmSync, statSync } from "node:fs";
import { connect, ERAS } from "@mcp-cards/core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { workspace } from "../../test/support.js";
import { Library } from "../roles/library.js";
import { createApi } from "./app.js";
import { listenApi } from "./port.js";

const TOKEN = "local-token";
const authorised = { "x-mcp-token": TOKEN };

async function api(files = { "state/http-token": ` ${TOKEN}\r\n` }, token = "") {
  const space = workspace({
    "roles/小雨.md": `# A\n${"x".repeat(5000)}\n# B [v1]`,
    "roles/7.md": "seven",
    ...files,
  });
  vi.stubEnv("ROLECARD_MCP_TOKEN", token);
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const { origin, stop } = await listenApi(new Library(), 0);
  onTestFinished(() => {
    stop();
    log.mockRestore();
  });
  const send = (path, init = {}) => fetch(origin + path, { headers: authorised, ...init });
  const json = async (path, init) => (await send(path, init)).json();
  return { ...space, origin, send, json, log };
}

test("each route gives its tool's result, by GET and by POST", async () => {
  const { send, call } = await api();
  for (const [path, tool, args] of [
    ["/api/role/current", "role_set_current", { name: "小雨", conversation: "c" }],
    ["/api/roles", "role_list", { conversation: "c" }],
    ["/api/role/get", "role_get", { name: "7" }],
    ["/api/role/get", "role_get", { name: "missing" }],
    ["/api/role/sections", "role_sections", { conversation: "c", mode: "v1" }],
    ["/api/blocks/render", "role_context_render", { conversation: "c", maxChars: 50 }],
    ["/api/role/save", "role_save", { name: "7", content: "seven" }],
    ["/api/role/clear", "role_clear_current", { conversation: "c" }],
  ]) {
    const replies = [
      await send(`${path}?${new URLSearchParams(args)}`),
      await send(`${path}?name=ignored`, {
        method: "POST",
        body: JSON.stringify(args),
        headers: { authorization: `Bearer ${TOKEN}`, "content-type": "nonsense" },
      }),
    ];
    const expected = JSON.stringify(await call(tool, args));
    for (const reply of replies) {
      expect([reply.status, await reply.text()]).toEqual([200, expected]);
      expect(reply.headers.get("content-type")).toBe("application/json; charset=utf-8");
      expect(reply.headers.get("cache-control")).toBe("no-store");
      expect(reply.headers.has("access-control-allow-origin")).toBe(false);
    }
  }
});

test("arguments are read loosely", async () => {
  const { json } = await api();
  const chars = async (query) =>
    (await json(`/api/blocks/render?name=小雨&${query}`)).blocks[0].chars;
  expect([
    await chars("maxChars=&mode="),
    await chars("maxChars=20.9"),
    await chars("maxChars=1e30&mode=V1"),
  ]).toEqual([3995, 15, 5013]);
  expect(await json("/api/role/current", { method: "POST", body: '{"name":7}' })).toEqual({
    current: "7",
  });
  const body = '{"user":12345,"maxChars":"50"}';
  expect(await json("/api/blocks/render", { method: "POST", body })).toMatchObject({
    truncated: false,
  });
  expect(await json("/api/role/clear", { method: "POST" })).toEqual({ current: null });
});

test("stats need the token, and without it health says nothing of the roles", async () => {
  const { json, origin } = await api();
  await json("/api/role/current?name=7");
  await json("/api/role/get");
  const stats = { roles: 2, current: "7", cacheEntries: 1 };
  expect(await json("/api/stats")).toEqual(stats);
  for (const method of ["GET", "DELETE"]) {
    expect(await json("/api/health", { method, headers: {} })).toEqual({
      ok: true,
      service: "rolecard-mcp",
      version: expect.stringMatching(/^\d+\.\d+\.\d+/),
      pid: process.pid,
      port: Number(new URL(origin).port),
      uptimeMs: expect.any(Number),
    });
  }
  expect((await json("/api/health")).stats).toEqual(stats);
});

test.each([
  [401, "/api/roles", { headers: {} }, "token is missing or wrong"],
  [401, "/api/stats", { headers: { "x-mcp-token": "wrong" } }, "token is missing or wrong"],
  [401, "/nowhere", { headers: {}, method: "PUT" }, "token"],
  [401, "/mcp", { headers: {}, method: "POST" }, "token"],
  [404, "/nowhere?a=1", { method: "PUT" }, /^Unknown route: \/nowhere$/],
  [405, "/api/roles", { method: "PUT", body: "{" }, "PUT"],
  [405, "/api/roles", { method: "PROPFIND" }, "PROPFIND"],
  [400, "/api/roles", { method: "POST", body: "{" }, "not valid JSON"],
  [400, "/api/roles", { method: "POST", body: "[]" }, "not a JSON object"],
  [400, "/api/blocks/render?mode=v3", {}, /mode: .*v1.*v2/],
  [400, "/api/role/sections?mode=1", {}, /mode: .*v1.*v2/],
  [400, "/api/blocks/render?maxChars=abc", {}, /maxChars: .*number/],
  [400, "/api/blocks/render?maxChars=-4", {}, /maxChars: .*1/],
  [400, "/api/blocks/render", { method: "POST", body: '{"maxChars":{"toString":1}}' }, "maxChars"],
  [400, "/api/role/current", {}, "name is empty"],
  [400, "/api/role/current?name=x", {}, "No role card is named"],
])("%i for %s (%#)", async (status, path, init, message) => {
  const reply = await (await api()).send(path, init);
  expect([reply.status, await reply.json()]).toEqual([
    status,
    { error: expect.stringMatching(message) },
  ]);
});

test("other machines, other sites, other host names and large bodies are refused", async () => {
  workspace({ "state/http-token": TOKEN });
  const app = await createApi(new Library());
  const inject = (options) => app.inject({ url: "/api/roles", headers: authorised, ...options });
  expect((await inject({ remoteAddress: "::ffff:127.0.0.1" })).statusCode).toBe(200);
  for (const options of [
    { remoteAddress: "192.0.2.1", url: "/api/health" },
    { headers: { ...authorised, origin: "https://example.com" } },
    { headers: { ...authorised, host: "example.com" } },
  ]) {
    expect((await inject(options)).statusCode).toBe(403);
  }
  const large = await inject({ method: "POST", payload: " ".repeat(2 ** 20 + 1) });
  expect([large.statusCode, large.json().error]).toEqual([
    400,
    "The request's body is over 1 MiB.",
  ]);
  vi.stubEnv("ROLECARD_MCP_LANG", "zh");
  expect((await inject({ headers: {} })).json()).toEqual({ error: "缺少或错误的本地令牌" });
});

test("a notice travels in a header", async () => {
  const { send, path } = await api();
  await send("/api/role/current?name=小雨");
  rmSync(path("roles/小雨.md"));
  const reply = await send("/api/blocks/render");
  expect(await reply.json()).toEqual({ blocks: [], truncated: false });
  expect(decodeURIComponent(reply.headers.get("x-rolecard-notice"))).toContain(
    '"小雨", but its card is missing',
  );
});

test("a blank token file gets a new private token, which is not logged", async () => {
  const { read, path, send, log } = await api({ "state/http-token": "\n" });
  const token = read("state/http-token");
  expect(token).toMatch(/^[0-9a-f]{48}\n$/);
  if (process.platform !== "win32")
    expect(statSync(path("state/http-token")).mode & 0o777).toBe(0o600);
  expect((await send("/api/roles", { headers: { "x-mcp-token": token.trim() } })).status).toBe(200);
  expect(log.mock.calls.join()).not.toContain(token.trim());
});

test("with ROLECARD_MCP_TOKEN there is no token file", async () => {
  const { send, read } = await api({}, TOKEN);
  expect((await send("/api/roles")).status).toBe(200);
  expect(() => read("state/http-token")).toThrow("ENOENT");
});

test.each(ERAS)("a %s client with the token can use /mcp, as the Server Card says", async (era) => {
  const { json } = await api();
  const [{ url, headers }] = (await json("/mcp/server-card", { headers: {} })).remotes;
  const client = await connect({ url, headers: { [headers[0].name]: `Bearer ${TOKEN}` } }, { era });
  expect(JSON.parse((await client.call("role_list")).text).roles).toEqual(["7", "小雨"]);
  await client.close();
});
