import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { insertSession } from "../src/identity/sessions.js";

export const CALLBACK = "http://127.0.0.1:4000/callback";

const defined = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

async function answerOf(pending) {
  const response = await pending;
  return { status: response.status, headers: response.headers, ...(await response.json()) };
}

/** The secret of a new sign-in, without the cost of a password. */
export const sessionFor = ({ store }, { person }) =>
  store.write({ accounts: [person.accountId] }, (tx) =>
    insertSession(tx, person.accountId, "a test", "signed_in"),
  );

/** A browser without scripts that is signed in as `member`. */
export async function browserOf({ relay, origin }, member) {
  const cookie = `relay_session=${await sessionFor(relay, member)}`;
  async function request(path, fields) {
    const response = await fetch(origin + path, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      redirect: "manual",
      headers: { cookie },
    });
    const { status, headers } = response;
    const text = await response.text();
    const problem = /role="alert">([^<]*)/.exec(text)?.[1];
    return { status, headers, text, problem, to: headers.get("location") };
  }
  return { request, get: (path) => request(path) };
}

/** The consent page that `url` leads to. `answer` posts its form, and gives the page after that. */
export async function consentAt(browser, url) {
  const { pathname, search } = new URL(url);
  const path = (await browser.get(pathname + search)).to;
  const page = await browser.get(path);
  const hidden = Object.fromEntries(
    [...page.text.matchAll(/name="(csrf|once|request)" value="([^"]*)"/g)].map((m) => m.slice(1)),
  );
  async function answer(fields) {
    const chosen = { name: "laptop", setting: "standard", ...fields };
    const posted = await browser.request(path, { ...hidden, ...chosen });
    const next = posted.to ? await browser.get(posted.to) : posted;
    const onward = next.headers.get("refresh")?.replace("0; url=", "");
    const given = onward ? Object.fromEntries(new URL(onward).searchParams) : {};
    return { ...next, at: posted.to, onward, given };
  }
  return { ...page, path, answer };
}

export const register = (origin, metadata, headers) =>
  answerOf(
    fetch(`${origin}/oauth/register`, { method: "POST", headers, body: JSON.stringify(metadata) }),
  );

/** A host that speaks OAuth by hand, to each of `origins` in turn. A string is a ready client id. */
export async function remoteHost(origins, metadata = {}) {
  const usual = {
    client_name: "Tide Desk",
    redirect_uris: [CALLBACK],
    token_endpoint_auth_method: "none",
  };
  const client =
    typeof metadata === "string"
      ? { client_id: metadata }
      : await register(origins[0], { ...usual, ...metadata });
  const { client_id } = client;
  const code_verifier = randomBytes(32).toString("base64url");
  let turn = 0;
  const post = (path, fields, headers) =>
    answerOf(
      fetch(`${origins[turn++ % origins.length]}/oauth/${path}`, {
        method: "POST",
        headers,
        body: defined({ client_id, ...fields }),
      }),
    );
  const url = (fields) =>
    `${origins[0]}/oauth/authorize?${defined({
      response_type: "code",
      client_id,
      redirect_uri: CALLBACK,
      code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
      code_challenge_method: "S256",
      state: randomBytes(8).toString("hex"),
      ...fields,
    })}`;
  const redeem = (code, fields, headers) =>
    post(
      "token",
      { grant_type: "authorization_code", code, code_verifier, redirect_uri: CALLBACK, ...fields },
      headers,
    );
  const codeFrom = async (browser, chosen) =>
    (await (await consentAt(browser, url())).answer(chosen)).given.code;
  return {
    client,
    post,
    url,
    redeem,
    codeFrom,
    connect: async (browser, chosen) => redeem(await codeFrom(browser, chosen)),
    refresh: ({ refresh_token }, fields) =>
      post("token", { grant_type: "refresh_token", refresh_token, ...fields }),
  };
}

export const ping = (origin, headers) =>
  answerOf(
    fetch(`${origin}/mcp`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
    }),
  );

export const opens = async (origin, { access_token }) =>
  (await ping(origin, { authorization: `Bearer ${access_token}` })).status === 200;

/** A site on loopback until the test ends, with the URL of each request that it got. */
export async function site(handle) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    handle(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { origin: `http://127.0.0.1:${port}`, port, asked };
}
