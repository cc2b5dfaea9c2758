import { newToken } from "@mcp-cards/mailbox-protocol";
import { expect, it } from "vitest";
import { buildApp } from "../src/http/app.js";
import { resetAccount, setDisabled } from "../src/identity/accounts.js";
import { mintAgentToken, revokeAgentToken } from "../src/identity/grants.js";
import { invite, listInvitations } from "../src/identity/invitations.js";
import { approvePairing, startPairing } from "../src/identity/pairings.js";
import { insertSession, listSessions, sessionOf } from "../src/identity/sessions.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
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
  "GET /pairing": [AGENTS],
  // It takes only a token that is new, which none of these is.
  "POST /pairing": [all(AGENTS, 401), () => ({ name: "studio" })],
  "POST /pairing/end": [AGENTS],
  "GET /assets/screen.css": [OPEN],
  "GET /assets/screen.js": [OPEN],
  "GET /assets/worker.js": [OPEN],
  "GET /assets/manifest.json": [OPEN],
  "GET /assets/seal.svg": [OPEN],
  "GET /assets/icon.svg": [OPEN],
  // This relay has no public URL. peer-protocol.test.ts has those that do.
  "GET /.well-known/mcp-cards-relay": [all(OPEN, 404)],
  "POST /peers/v1/messages": [all(OPEN, 404)],
  "GET /.well-known/oauth-protected-resource": [OPEN],
  "OPTIONS /.well-known/oauth-protected-resource": [all(OPEN, 204)],
  "GET /.well-known/oauth-protected-resource/mcp": [OPEN],
  "OPTIONS /.well-known/oauth-protected-resource/mcp": [all(OPEN, 204)],
  "GET /.well-known/oauth-authorization-server": [OPEN],
  "OPTIONS /.well-known/oauth-authorization-server": [all(OPEN, 204)],
  // It leads to the sign-in form.
  "GET /oauth/authorize": [OPEN],
  "POST /oauth/register": [
    all(OPEN, 201),
    () => ({ redirect_uris: ["http://localhost/"], token_endpoint_auth_method: "none" }),
  ],
  "OPTIONS /oauth/register": [all(OPEN, 204)],
  // An agent token is no client's credential.
  "POST /oauth/token": [all(OPEN, 400)],
  "OPTIONS /oauth/token": [all(OPEN, 204)],
  "POST /oauth/revoke": [{ ...all(OPEN, 401), nobody: 400 }],
  "OPTIONS /oauth/revoke": [all(OPEN, 204)],
  "GET /healthz": [OPEN],
  "GET /readyz": [OPEN],
  "GET /metrics": [all(OPEN, 404)],
};

/** The web screen's routes that need no sign-in, with what they give for an unknown link. */
const ENTRANCES = {
  "GET /sign-in": 200,
  "POST /sign-in": 403,
  "POST /language": 303,
  "GET /forgot": 200,
  "POST /forgot": 400,
  "GET /setup/link": 200,
  "POST /setup/open": 404,
  "POST /setup/accept": 404,
  "GET /invitation/link": 200,
  "POST /invitation/open": 404,
  "POST /invitation/accept": 404,
  "GET /sign-in/link": 200,
  "POST /sign-in/open": 404,
  "POST /sign-in/accept": 404,
};

/** The rest, with what Eve gets when she is signed in and aims at something of Ben's. */
const SCREEN = {
  "GET /": 200,
  "GET /counts": 200,
  "GET /cards/:id": 404,
  "POST /cards/:id": 404,
  "POST /cards/:id/resolve": 404,
  "POST /cards/:id/reopen": 404,
  "POST /cards/:id/withdraw": 404,
  "POST /cards/:id/block": 404,
  "GET /compose": 200,
  "POST /compose": 404,
  "GET /drafts": 200,
  "GET /drafts/:id": 404,
  "POST /drafts/:id/approve": 404,
  "POST /drafts/:id/discard": 404,
  "GET /sent": 200,
  "GET /contacts": 200,
  "POST /contacts": 400,
  "POST /contacts/remove": 404,
  "POST /blocks/:id/remove": 303,
  "GET /addresses": 200,
  "POST /addresses": 400,
  "POST /addresses/:id/resume": 404,
  "POST /addresses/:id/revoke": 404,
  "GET /invitations": 200,
  "POST /invitations": 400,
  "POST /invitations/:id/revoke": 404,
  "GET /agents": 200,
  "POST /agents/:id/setting": 404,
  "POST /agents/:id/clear": 404,
  "POST /agents/:id/revoke": 404,
  "GET /pair": 200,
  "GET /paired": 200,
  "POST /pair": 400,
  "POST /pair/approve": 400,
  "POST /pair/cancel": 400,
  "GET /token": 200,
  "POST /token": 400,
  "GET /oauth/consent": 400,
  "POST /oauth/consent": 400,
  "GET /oauth/return": 200,
  "GET /account": 200,
  "POST /sessions/:id/end": 303,
  "POST /account/password": 403,
  "POST /account/export": 200,
  "POST /account/delete": 403,
  "GET /notices": 200,
  "POST /notices/push": 400,
  "POST /notices/email": 400,
  "POST /notices/confirm": 400,
  "POST /notices/webhook": 400,
  "POST /notices/:id/choices": 400,
  "POST /notices/:id/test": 400,
  "POST /notices/:id/remove": 400,
  "GET /activity": 200,
  "POST /sign-out": 303,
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
  expect(routes.sort()).toEqual(Object.keys({ ...ROUTES, ...ENTRANCES, ...SCREEN }).sort());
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

it("opens the web screen to no token, no form from elsewhere and no other account", async () => {
  const { relay, origin, leave, inboxOf, ana, ben, eve } = await world();
  const [owner, other] = [await signedIn([origin], ben), await signedIn([origin], eve)];
  const card = await leave(ana, ben, { title: "Private title" });
  await inboxOf(ben);
  await owner.post("/invitations", { label: "Private guest" });
  const ids = {
    cards: card,
    drafts: await leave(ben, ana, { title: "Private title" }),
    blocks: ana.person.accountId,
    addresses: ben.addressId,
    agents: ben.agent.grantId,
    invitations: (await listInvitations(relay, ben.person))[0].hash,
    sessions: (await listSessions(relay, ben.person))[0].hash,
  };
  const fields = { to: "Ana", title: "Re", body: "Done.", setting: "web", password: PASSWORD };
  const agent = visitor([origin], { authorization: `Bearer ${ben.token}` });
  const stolen = await other.csrf();
  const got = {};
  for (const route of Object.keys({ ...ENTRANCES, ...SCREEN })) {
    const [method, pattern] = route.split(" ");
    const path = pattern.replace(":id", ids[pattern.split("/")[1]] ?? "unknown");
    const call = (who) => (method === "GET" ? who.get(path) : who.post(path, fields));
    if (method === "POST") {
      for (const csrf of ["", stolen])
        expect((await owner.request(path, { ...fields, csrf })).problem, route).toMatch(
          /out of date/,
        );
    }
    if (route in SCREEN) expect((await call(agent)).to, route).toMatch(/^\/sign-in/);
    const { status, text } = await call(route in SCREEN ? other : agent);
    expect(text, route).not.toMatch(/Private|Ben/);
    got[route] = status;
  }
  expect(got).toEqual({ ...ENTRANCES, ...SCREEN });
  expect(JSON.parse((await owner.get("/counts")).text)).toMatchObject({ unread: 1, held: 1 });
});

it("answers alike for someone else's card and for none, and for dead tokens of any sort", async () => {
  const { api, leave, post, relay, ana, ben, eve } = await world();
  const read = async (id, token) =>
    (await api(`/cards/${id}/read`, { token, method: "POST" })).json;
  const id = await leave(ana, ben);
  expect(await read(id, eve.token)).toEqual(await read("card_none", eve.token));
  await revokeAgentToken(relay, ben.person, ben.agent.grantId);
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
  const served = Object.keys(ROUTES).filter((route) => /api\/v1\/(?!openapi)|pairing/.test(route));
  expect(described.sort()).toEqual(served.sort());
  expect(paths["/pairing/end"].post.requestBody).toBeUndefined();
  const { schema } = paths["/api/v1/cards"].post.requestBody.content["application/json"];
  expect(schema.required).toEqual(["title", "body"]);
  const card = await (await fetch(`${origin}/mcp/server-card`)).json();
  expect(card.remotes).toMatchObject([{ url: `${origin}/mcp`, headers: [{ isSecret: true }] }]);
});

it("makes no token, invitation or pairing for a request that a reset overtook", async () => {
  const { relay, ana } = await world();
  const secret = await relay.store.write({}, (tx) =>
    insertSession(tx, ana.person.accountId, "Firefox", "signed_in"),
  );
  const { person } = await sessionOf(relay, secret);
  const { code } = await startPairing(relay, {
    token: newToken("agent"),
    name: "laptop",
    ip: "127.0.0.1",
  });
  await resetAccount(relay, "Ana");
  const made = await Promise.allSettled([
    mintAgentToken(relay, person, "laptop"),
    invite(relay, person, { label: "Dee", swapsAddresses: true }),
    approvePairing(relay, person, { code, name: "laptop", setting: "standard" }),
  ]);
  expect(made.map(({ reason }) => reason?.code)).toEqual(Array(3).fill("session_ended"));
});
