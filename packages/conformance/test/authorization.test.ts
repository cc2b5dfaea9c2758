import { expect, test } from "vitest";
import { ISSUER_PATH, RESOURCE_PATH, withOAuth } from "./cases/authorization.js";
import { checkWorld, goodWorld, resultFor, TOKEN, troubles } from "./mock/world.js";

function oauthWorld(origin?) {
  const world = goodWorld(origin);
  withOAuth(world);
  return world;
}

const move = (world, from, to) => {
  world.files[to] = world.files[from];
  delete world.files[from];
};

test("sign-in is judged without a token, and the rest is left unchecked", async () => {
  const world = oauthWorld();
  const sound = await checkWorld(world, { headers: {} });
  expect(sound.summary).toMatchObject({ outcome: "unchecked", fail: 0, warn: 0 });
  expect(sound.summary.reason).toContain("--token-env");
  expect(resultFor(sound, "auth/pkce").status).toBe("pass");
  world.login.code_challenge_methods_supported = undefined;
  expect((await checkWorld(world, { headers: {} })).summary.outcome).toBe("failed");
});

test.each([
  [RESOURCE_PATH, "/.well-known/oauth-protected-resource"],
  [ISSUER_PATH, "/.well-known/openid-configuration/team"],
  [ISSUER_PATH, "/team/.well-known/openid-configuration"],
])("what is not at %s is found at %s", async (from, to) => {
  const world = oauthWorld();
  world.challenge = "Bearer";
  move(world, from, to);
  const report = await checkWorld(world);
  expect(troubles(report)).toEqual([]);
  expect(resultFor(report, "auth/issuer").status).toBe("pass");
});

test("no metadata is asked for with the person's token", async () => {
  const world = oauthWorld();
  await checkWorld(world);
  const asked = world.requests.filter(({ path }) => path.includes("oauth"));
  expect(asked.map(({ path }) => path)).toEqual([RESOURCE_PATH, ISSUER_PATH]);
  expect(JSON.stringify(asked)).not.toContain(TOKEN);
});

test("an authorization server on a private address is not asked, and the report says so", async () => {
  const world = oauthWorld();
  const report = await checkWorld(world, { names: { "login.test": ["127.0.0.1"] } });
  expect(world.network.dialled.map(({ hostname }) => hostname)).not.toContain("login.test");
  expect(resultFor(report, "auth/server-metadata").message).toMatch(/not checked.*loopback/);
  expect(resultFor(report, "auth/pkce").status).toBe("skip");
});

test("a server with tokens of its own passes --strict, even if it answers every path", async () => {
  const world = goodWorld();
  world.files[RESOURCE_PATH] = ["application/json", { status: "ok" }];
  const report = await checkWorld(world, { strict: true });
  expect(report.summary.outcome).toBe("passed");
  expect(resultFor(report, "auth/resource-metadata").message).toContain("given a token");
});

test("a server behind a proxy is only warned that it goes by another name", async () => {
  const world = oauthWorld("http://localhost");
  world.resource.resource = "https://weather.test/mcp";
  expect(resultFor(await checkWorld(world), "auth/resource").status).toBe("warn");
});

test("a server for machines alone needs no PKCE and no sign-in page", async () => {
  const world = oauthWorld();
  Object.assign(world.login, {
    grant_types_supported: ["client_credentials"],
    authorization_endpoint: undefined,
    code_challenge_methods_supported: undefined,
  });
  expect(troubles(await checkWorld(world))).toEqual([]);
});
