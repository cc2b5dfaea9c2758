import { expect, it } from "vitest";
import { setDisabled } from "../src/accounts/accounts.js";
import { mintAgentToken, revokeAgentToken } from "../src/accounts/agent-tokens.js";
import { buildApp } from "../src/app.js";
import { world } from "./world.js";

// What each kind of caller gets when it aims at a card that Ana left for Ben, the owner.
const OPEN = { nobody: 200, address: 200, revoked: 200, disabled: 200, other: 200, owner: 200 };
const AGENTS = { nobody: 401, address: 401, revoked: 401, disabled: 401, other: 200, owner: 200 };
const OWNER = { ...AGENTS, other: 404 };
const all = (callers, status) =>
  Object.fromEntries(
    Object.entries(callers).map(([caller, usual]) => [caller, usual === 200 ? status : usual]),
  );

const listTools = () => ({ jsonrpc: "2.0", id: 1, method: "tools/list" });
const reply = (id) => ({ reply_to: id, title: "Re", body: "Done." });

/** Each route, with what every caller gets and the body to send. */
const ROUTES = {
  "POST /api/v1/cards": [all(OWNER, 201), reply],
  "POST /api/v1/recipient": [OWNER, (id) => ({ reply_to: id })],
  "GET /api/v1/inbox": [AGENTS],
  "GET /api/v1/unread": [AGENTS],
  "POST /api/v1/cards/:id/read": [OWNER],
  "POST /api/v1/cards/:id/resolve": [OWNER],
  "GET /api/v1/sent": [AGENTS],
  "GET /api/v1/contacts": [AGENTS],
  "GET /api/v1/openapi.json": [OPEN],
  "* /mcp": [AGENTS, listTools],
  "GET /mcp/server-card": [OPEN],
  "OPTIONS /mcp/server-card": [all(OPEN, 204)],
  "GET /.well-known/mcp/server-card": [OPEN],
  "OPTIONS /.well-known/mcp/server-card": [all(OPEN, 204)],
  "GET /.well-known/ai-catalog.json": [OPEN],
  "OPTIONS /.well-known/ai-catalog.json": [all(OPEN, 204)],
  "GET /healthz": [OPEN],
  "GET /readyz": [OPEN],
  "GET /metrics": [all(OPEN, 404)],
};

it("has a row for every route", async () => {
  const routes = [];
  const app = buildApp((await world()).relay, (bare) =>
    bare.addHook("onRoute", ({ method, url }) => {
      // Fastify adds HEAD to a GET route, with the same handler.
      if (method !== "HEAD") routes.push(`${Array.isArray(method) ? "*" : method} ${url}`);
    }),
  );
  await app.ready();
  await app.close();
  expect(routes.sort()).toEqual(Object.keys(ROUTES).sort());
});

it.each(Object.entries(ROUTES))("%s lets in only whom it should", async (route, [wanted, body]) => {
  const { relay, origin, leave, ana, ben, eve } = await world();
  const id = await leave(ana, ben, { title: "Private title" });
  const revoked = await mintAgentToken(relay, ben.person, "old laptop");
  await revokeAgentToken(relay, ben.person, revoked.id);
  const tokens = {
    nobody: undefined,
    address: ben.address,
    revoked: revoked.token,
    other: eve.token,
    owner: ben.token,
    disabled: ben.token,
  };
  const [method, path] = route.replace("*", "POST").split(" ");
  const got = {};
  for (const [caller, token] of Object.entries(tokens)) {
    if (caller === "disabled") await setDisabled(relay, "Ben", true);
    const response = await fetch(origin + path.replace(":id", id), {
      method,
      headers: {
        accept: "application/json, text/event-stream",
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body(id)),
    });
    got[caller] = response.status;
    const text = await response.text();
    expect(text).not.toMatch(/agc_(buzon|agente)_\w/);
    if (caller !== "owner") expect(text).not.toMatch(/Private title|Ana|card_[A-Za-z0-9]{22}/);
  }
  expect(got).toEqual(wanted);
});

it("answers alike for someone else's card and for none, and for dead tokens of any sort", async () => {
  const { api, leave, post, relay, ana, ben, eve } = await world();
  const read = async (id, token) =>
    (await api(`/cards/${id}/read`, { token, method: "POST" })).json;
  const id = await leave(ana, ben);
  expect(await read(id, eve.token)).toEqual(await read("card_none", eve.token));
  await revokeAgentToken(relay, ben.person, ben.agent.tokenId);
  expect(await read(id, ben.token)).toEqual(await read(id, `agc_agente_${"x".repeat(32)}`));
  // A token that fails never falls back to sending as unverified.
  for (const token of [ben.token, "", ana.address])
    expect((await post({ token }, { address: ana.address })).status).toBe(401);
});

it("publishes an OpenAPI document with every API route, and a Server Card", async () => {
  const { api, origin } = await world();
  const { paths } = (await api("/openapi.json")).json;
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace("{id}", ":id")}`),
  );
  expect(described).toEqual(Object.keys(ROUTES).filter((route) => /v1\/(?!openapi)/.test(route)));
  const { schema } = paths["/api/v1/cards"].post.requestBody.content["application/json"];
  expect(schema.required).toEqual(["title", "body"]);
  const card = await (await fetch(`${origin}/mcp/server-card`)).json();
  expect(card.remotes).toMatchObject([{ url: `${origin}/mcp`, headers: [{ isSecret: true }] }]);
});
