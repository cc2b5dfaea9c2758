import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { newToken } from "@mcp-cards/mailbox-protocol";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { login, logout } from "../src/login.js";
import { connectionFrom } from "../src/settings/connection.js";
import { loginPath } from "../src/settings/saved-login.js";

const REFUSED = [401, { error: { code: "token_refused", message: "", next: "" } }];
const STARTED = [200, { code: "BCDF-GHJK", expires_in: 600 }];
const PAIRED = [200, { state: "paired", account: "Ana" }];
const options = { name: "studio", allowHttp: true };

afterEach(() => rmSync(loginPath(), { force: true }));

/** A stand-in for a relay, which gives `answers` in turn. */
async function relayAnswering(...answers) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push([`${request.method} ${request.url}`, request.headers["x-agent-card-token"]]);
    const [status, body] = answers.shift();
    response.writeHead(status).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => {
    log.mockRestore();
    server.close().closeAllConnections();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    seen,
    printed: () => log.mock.calls.join("\n"),
  };
}

it("saves a private token that it never prints, for that relay alone, and revokes it on logout", async () => {
  const { url, seen, printed } = await relayAnswering(
    STARTED,
    [200, { state: "waiting" }],
    [503, {}],
    PAIRED,
    PAIRED,
    [200, { state: "revoked" }],
  );
  await expect(login(url, {})).rejects.toMatchObject({
    next: expect.stringMatching(/--allow-http/),
  });
  await login(`${url}/`, options);
  const token = seen[0][1];
  expect(printed()).toMatch(/^(?!.*agc_).*\/pair .*BCDF-GHJK.*account Ana/s);
  if (process.platform !== "win32") expect(statSync(loginPath()).mode & 0o777).toBe(0o600);
  expect(connectionFrom({})).toEqual({ url, token });
  expect(connectionFrom({ AGENT_CARD_URL: url })).toEqual({ url, token });
  const other = { AGENT_CARD_URL: "https://other.example" };
  expect(() => connectionFrom(other)).toThrow("not the relay that this machine is paired with");
  expect(connectionFrom({ ...other, AGENT_CARD_TOKEN: newToken("agent") }).token).not.toBe(token);
  await expect(login(url, options)).rejects.toThrow("already paired");
  await logout();
  expect([seen.at(-1), existsSync(loginPath())]).toEqual([["POST /pairing/end", token], false]);
});

it("saves nothing when the code expires, and says so when logout could not revoke", async () => {
  const { url } = await relayAnswering(
    [200, { ...STARTED[1], expires_in: 1 }],
    REFUSED,
    STARTED,
    PAIRED,
    [302, {}],
  );
  await expect(login(url, options)).rejects.toThrow("expired");
  expect(existsSync(loginPath())).toBe(false);
  await login(url, options);
  await expect(logout()).rejects.toThrow("removed from this machine, but not revoked");
  expect(existsSync(loginPath())).toBe(false);
});

it("reads the file however an editor saved it, and never quotes a damaged one", () => {
  const saved = { url: "https://relay.example", token: newToken("agent") };
  const text = `\ufeff${JSON.stringify(saved, null, 2).replaceAll("\n", "\r\n")}`;
  mkdirSync(dirname(loginPath()), { recursive: true });
  for (const encoding of ["utf8", "utf16le"]) {
    writeFileSync(loginPath(), text, encoding);
    expect(connectionFrom({})).toEqual(saved);
  }
  for (const damaged of ["", saved.token, "{}"]) {
    writeFileSync(loginPath(), damaged);
    expect(() => connectionFrom({})).toThrow(/^(?!.*agc_).*does not hold/);
  }
});

it("reads the file that release 0.1.0 saved", () => {
  mkdirSync(dirname(loginPath()), { recursive: true });
  copyFileSync(join(import.meta.dirname, "fixtures/0.1.0/login.json"), loginPath());
  expect(connectionFrom({})).toEqual({
    url: "http://127.0.0.1:42681",
    token: "agc_agente_TuKL4Y6Vb79fnkURjHBrBplY60VfLXTr",
  });
});
