import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as Transport1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { listAgentTokens } from "../src/identity/grants.js";
import { sqlite } from "./databases.js";
import {
  browserOf,
  CALLBACK,
  consentAt,
  opens,
  ping,
  register,
  remoteHost,
  site,
} from "./remote-host.js";
import { instance, later, world } from "./world.js";

const json = async (url) => (await fetch(url)).json();

async function setUp(env) {
  const made = await world(env);
  const [browser, host] = [await browserOf(made, made.ana), await remoteHost([made.origin])];
  return { ...made, browser, host, open: (fields) => consentAt(browser, host.url(fields)) };
}

it.for([
  { line: "1.x", Client: Client1, Transport: Transport1, name: "localhost", method: undefined },
  {
    line: "2.x",
    Client,
    Transport: StreamableHTTPClientTransport,
    name: "127.0.0.1",
    method: "none",
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  },
])("the official $line client signs in at $name, calls a tool and refreshes", async (sdk) => {
  const { origin, browser, leave, ana, ben } = await setUp();
  await leave(ben, ana, { title: "Tide tables" });
  const kept = {};
  const keep = (key) => (value) => Object.assign(kept, { [key]: value });
  const authProvider = {
    redirectUrl: CALLBACK,
    clientMetadata: {
      client_name: "SDK",
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: sdk.method,
    },
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("url"),
  };
  const url = new URL(`${origin.replace("127.0.0.1", sdk.name)}/mcp`);
  const newClient = () => new sdk.Client({ name: "test", version: "1" }, sdk.options);
  const refused = new sdk.Transport(url, { authProvider });
  await expect(newClient().connect(refused)).rejects.toThrow();
  const { given } = await (await consentAt(browser, kept.url)).answer();
  await refused.finishAuth(given.code, given.iss);

  const client = newClient();
  await client.connect(new sdk.Transport(url, { authProvider }));
  onTestFinished(() => client.close());
  const inbox = async () =>
    (await client.callTool({ name: "inbox", arguments: {} })).content[0].text;
  expect(await inbox()).toContain("Tide tables");
  const { refresh_token } = kept.tokens;
  later(2 * 3_600_000);
  for (const text of await Promise.all([inbox(), inbox(), inbox()]))
    expect(text).toContain("Tide tables");
  expect(kept.tokens.refresh_token).not.toBe(refresh_token);
  later(2 * 3_600_000);
  expect(await inbox()).toContain("Tide tables");
});

describe("discovery", () => {
  const tokenHeader = async (origin) =>
    (await json(`${origin}/mcp/server-card`)).remotes[0].headers[0];

  it("leads from a 401 to the public URL, and lets any page ask", async () => {
    const own = "https://cards.example.com";
    const { origin, ana } = await world({ RELAY_PUBLIC_URL: own });
    const challenge = async (headers) =>
      (await ping(origin, headers)).headers.get("www-authenticate");
    const hint = `resource_metadata="${own}/.well-known/oauth-protected-resource/mcp", scope="mailbox"`;
    expect(await challenge()).toBe(`Bearer ${hint}`);
    expect(await challenge({ authorization: "Bearer no" })).toBe(
      `Bearer error="invalid_token", ${hint}`,
    );
    expect(await json(`${origin}/.well-known/oauth-protected-resource/mcp`)).toMatchObject({
      resource: `${own}/mcp`,
      authorization_servers: [own],
    });
    expect((await tokenHeader(origin)).isRequired).toBe(false);
    expect(await opens(origin, { access_token: ana.token })).toBe(true);

    const page = { origin: "https://app.example.com" };
    const documents = ["protected-resource/mcp", "protected-resource", "authorization-server"];
    for (const [method, path] of [
      ...documents.map((name) => ["GET", `/.well-known/oauth-${name}`]),
      ...["token", "register", "revoke"].map((name) => ["POST", `/oauth/${name}`]),
    ]) {
      const preflight = await fetch(origin + path, { method: "OPTIONS", headers: page });
      const { status, headers } = await fetch(origin + path, { method, headers: page });
      expect([preflight.status, status], path).toEqual([204, method === "GET" ? 200 : 400]);
      expect(headers.get("access-control-allow-origin"), path).toBe("*");
    }
    expect((await ping(origin, page)).status).toBe(403);
  });

  it("offers no sign-in over plain HTTP beyond loopback", async () => {
    const { origin } = await instance({
      ...(await sqlite()),
      RELAY_PUBLIC_URL: "http://cards.example.com",
    });
    expect((await ping(origin)).headers.get("www-authenticate")).toBe("Bearer");
    expect((await fetch(`${origin}/.well-known/oauth-authorization-server`)).status).toBe(404);
    expect((await tokenHeader(origin)).isRequired).toBe(true);
  });
});

it("registration keeps what can be used, says what cannot, and is limited", async () => {
  const { origin } = await instance(await sqlite());
  const redirect_uris = [CALLBACK];
  expect(
    await register(origin, {
      client_name: ` Tide\0\u202e\nDesk ${"x".repeat(100)}`,
      redirect_uris: ["app://callback", CALLBACK],
      logo_uri: null,
    }),
  ).toMatchObject({ status: 201, client_name: `Tide Desk ${"x".repeat(70)}`, redirect_uris });
  for (const uris of [undefined, [], ["http://app.example.com/"], Array(11).fill(CALLBACK)])
    expect((await register(origin, { redirect_uris: uris })).error).toBe("invalid_redirect_uri");
  for (const metadata of [
    [],
    { redirect_uris, grant_types: ["client_credentials"] },
    { redirect_uris, token_endpoint_auth_method: "private_key_jwt" },
  ])
    expect(await register(origin, metadata)).toMatchObject({
      status: 400,
      error: "invalid_client_metadata",
    });

  const tooLarge = await register(origin, { redirect_uris, client_name: "x".repeat(20_000) });
  expect([tooLarge.status, tooLarge.error_description]).toEqual([
    400,
    "The body is over 16384 bytes.",
  ]);

  const from = (ip) => register(origin, { redirect_uris }, { "x-forwarded-for": ip });
  await Promise.all(Array.from({ length: 20 }, () => from("192.0.2.1")));
  const { status, headers } = await from("192.0.2.1");
  expect([status, headers.has("retry-after"), (await from("192.0.2.2")).status]).toEqual([
    429,
    true,
    201,
  ]);
});

it("a metadata document is fetched through the guard, for a person alone, and checked", async () => {
  const changes = {
    "/good": {},
    "/fresh": {},
    "/either": {
      token_endpoint_auth_method: "private_key_jwt",
      token_endpoint_auth_methods_supported: ["none"],
    },
    "/keyed": { token_endpoint_auth_method: "private_key_jwt" },
    "/secret": { client_secret: "shared" },
    "/other": { client_id: "https://app.example.com/client.json" },
    "/nameless": { client_name: undefined },
    "/huge": { padding: "x".repeat(20_000) },
  };
  const app = await site(({ url }, response) => {
    if (url === "/moved") return response.writeHead(302, { location: "/good" }).end();
    if (!changes[url]) return response.writeHead(url === "/page" ? 200 : 404).end("<html>");
    const document = {
      client_id: app.origin + url,
      client_name: "Tide Desk",
      redirect_uris: ["http://127.0.0.1/callback"],
    };
    response.setHeader("cache-control", url === "/fresh" ? "no-store" : "max-age=600");
    response.end(JSON.stringify({ ...document, ...changes[url] }));
  });
  const pageFor = ({ open }, path) => open({ client_id: app.origin + path });
  expect((await pageFor(await setUp(), "/good")).problem).toContain("private network");
  const made = await setUp({ RELAY_ALLOW_NETWORKS: "127.0.0.1/32" });
  const host = await remoteHost([made.origin], `${app.origin}/good`);
  expect((await fetch(host.url())).url).toContain("/sign-in");
  expect(app.asked).toEqual([]);

  expect((await pageFor(made, "/good")).text).toContain(
    `published at <code>127.0.0.1:${app.port}<`,
  );
  expect(await opens(made.origin, await host.refresh(await host.connect(made.browser)))).toBe(true);
  later(601_000);
  for (const path of ["/good", "/fresh", "/fresh", "/either"])
    expect((await pageFor(made, path)).status).toBe(200);
  expect(app.asked).toEqual(["/good", "/good", "/fresh", "/fresh", "/either"]);
  for (const [path, words] of Object.entries({
    "/keyed": "must be none",
    "/secret": "client_secret",
    "/other": "own URL",
    "/nameless": "client_name",
    "/huge": "too large",
    "/moved": "redirect",
    "/page": "not JSON",
    "/gone": "HTTP 404",
    "/": "does not know",
    "/a/../good": "does not know",
  }))
    expect((await pageFor(made, path)).problem, path).toContain(words);
  for (let count = 0; count < 8; count++) await pageFor(made, "/fresh");
  expect((await pageFor(made, "/fresh")).status).toBe(429);
});

describe("the consent page", () => {
  it("sends nobody anywhere for a bad request, until they click", async () => {
    const { origin, browser, host, open } = await setUp();
    for (const [fields, words] of [
      [{ client_id: "client_unknown" }, "does not know"],
      [{ client_id: "a\0b" }, "does not know"],
      [{ redirect_uri: "https://other.test/callback" }, "did not register"],
      [{ state: "x".repeat(9000) }, "over 4096 characters"],
    ]) {
      const page = await open(fields);
      expect([page.status, page.problem]).toEqual([400, expect.stringContaining(words)]);
      expect((await page.answer({ request: page.path.split("=")[1] })).onward).toBeUndefined();
    }
    for (const [url, error] of [
      [host.url({ code_challenge: undefined }), "invalid_request"],
      [host.url({ code_challenge_method: "plain" }), "invalid_request"],
      [host.url({ code_challenge_method: undefined }), "invalid_request"],
      [`${host.url()}&code_challenge_method=S256`, "invalid_request"],
      [host.url({ response_type: "token" }), "unsupported_response_type"],
      [host.url({ resource: `${origin}/api/v1` }), "invalid_target"],
      [`${host.url({ resource: `${origin}/mcp` })}&resource=https://other.test`, "invalid_target"],
    ]) {
      const page = await consentAt(browser, url);
      expect([page.problem, page.headers.get("refresh")]).toEqual([
        expect.stringContaining("not valid"),
        null,
      ]);
      expect((await page.answer()).onward).toBeUndefined();
      const state = new URL(url).searchParams.get("state");
      expect((await page.answer({ answer: "cancel" })).given).toMatchObject({
        error,
        state,
        iss: origin,
      });
    }
  });

  it("keeps a host's own query, and needs neither its state nor its one redirect", async () => {
    const { origin, browser } = await setUp();
    const host = await remoteHost([origin], {
      redirect_uris: ["https://app.example.com/back?to=a%20b&x"],
    });
    const page = await consentAt(
      browser,
      host.url({ redirect_uri: undefined, state: undefined, scope: "openid" }),
    );
    expect(page.text).toContain("sent to <code>app.example.com</code>");
    const { onward, given } = await page.answer();
    expect(onward).toBe(
      `https://app.example.com/back?to=a%20b&x&code=${given.code}&iss=${encodeURIComponent(origin)}`,
    );
    expect((await host.redeem(given.code, { redirect_uri: undefined })).scope).toBe("mailbox");
  });

  it("does a double click once, and tells a stale tab the truth", async () => {
    const { relay, origin, browser, host, ana } = await setUp();
    const url = host.url();
    const [tab, second, third] = [
      await consentAt(browser, url),
      await consentAt(browser, url),
      await consentAt(browser, url),
    ];
    expect((await tab.answer({ csrf: "forged" })).status).toBe(403);
    expect((await tab.answer({ name: "x".repeat(81) })).text).toContain(
      `value="${"x".repeat(81)}"`,
    );
    const withdrawn = await third.answer();
    expect((await second.answer({ answer: "cancel" })).given.error).toBe("access_denied");
    expect((await host.redeem(withdrawn.given.code)).error).toBe("invalid_grant");
    expect((await browser.get(withdrawn.at)).text).toContain("out of date");

    const [one, two] = await Promise.all([tab.answer(), tab.answer()]);
    expect(two.onward).toBe(one.onward);
    const tokens = await host.redeem(one.given.code);
    for (const page of [
      await tab.answer(),
      await second.answer(),
      await third.answer({ answer: "cancel" }),
      await browser.get(tab.path),
    ]) {
      expect(page.text).toContain("<bdi>laptop</bdi> is connected");
      expect(page.headers.has("refresh")).toBe(false);
    }
    expect(await opens(origin, tokens)).toBe(true);
    expect(await listAgentTokens(relay, ana.person)).toHaveLength(2);
  });
});
