import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { connect, ERAS } from "@mcp-cards/core/testing";
import { newToken } from "@mcp-cards/mailbox-protocol";
import { expect, it, onTestFinished, vi } from "vitest";
import { binOf, freePort, run } from "../../../test/support/commands.js";
import { httpMailbox } from "../src/client/http-mailbox.js";
import { agentCardServer } from "../src/server.js";

// The tests against a real relay are in the relay's package, which may import this one.

const token = newToken("agent");
const card = { contact: "ben", title: "t", body: "b" };
const mailboxAt = (url, timeoutMs = 60_000) =>
  httpMailbox(() => ({ url, token }), { timeoutMs, backoffMs: [1, 1] });
const settingsFor = (url) => ({
  AGENT_CARD_URL: url,
  AGENT_CARD_ALLOW_HTTP: "1",
  AGENT_CARD_TOKEN: token,
  AGENT_CARD_CONTACTS: JSON.stringify({ ben: newToken("address") }),
});
const failureOf = (work) => work.then(() => "no failure", String);

async function mock(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(response, requests.length);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

it("retries under one idempotency key, with the token only in its header", async () => {
  const { url, requests } = await mock((response, count) => {
    if (count === 1) response.destroy();
    else response.writeHead(count === 2 ? 502 : 201).end('{"id":"card_a"}');
  });
  expect(await mailboxAt(`${url}/under`).send(card)).toEqual({ id: "card_a" });
  const seen = requests.map(({ url, headers }) => [
    url,
    headers["x-agent-card-token"],
    headers["idempotency-key"],
  ]);
  expect(seen[0]).toEqual(["/under/api/v1/cards", token, expect.any(String)]);
  expect(seen).toEqual(Array(3).fill(seen[0]));
});

it("gives each send_card call its own key, and keeps it for that call's retries", async () => {
  const { url, requests } = await mock((response, count) =>
    response.writeHead(count % 2 ? 502 : 201).end('{"id":"card_a"}'),
  );
  const env = settingsFor(url);
  const { call, close } = await connect(agentCardServer({ env }));
  onTestFinished(close);
  const send = async () => (await call("send_card", { to: "ben", title: "t", body: "b" })).text;
  expect([await send(), await send()]).toEqual(Array(2).fill('Sent card_a to "ben".'));
  const keys = requests.map(({ headers }) => headers["idempotency-key"]);
  expect(keys).toEqual([keys[0], keys[0], keys[2], keys[2]]);
  expect(keys[0]).not.toBe(keys[2]);
});

it.each(ERAS)("holds the card when a %s host quits with the question open", async (era) => {
  const sent = [];
  const { url } = await mock(async (response) => {
    const request = await json(response.req);
    const isSend = "title" in request;
    if (isSend) sent.push(request);
    const recipient = { key: "k", web_approval: false, web_url: url };
    response.end(JSON.stringify(isSend ? { id: "card_a", held: "unanswered", url } : recipient));
  });
  const env = settingsFor(url);
  const quit = () => new Promise(() => host.close());
  const host = await connect(
    { script: binOf("agent-card"), env },
    {
      era,
      capabilities: { elicitation: { form: {} } },
      prepare: (client) => client.setRequestHandler("elicitation/create", quit),
    },
  );
  host.call("send_card", { to: "ben", title: "t", body: "b" }).catch(() => {});
  await vi.waitFor(() => expect(sent).toMatchObject([{ confirmation: "unanswered" }]), 30_000);
});

it.each([301, 302, 307, 308])("follows no %i redirect", async (status) => {
  const target = await mock((response) => response.end("{}"));
  const { url } = await mock((response) =>
    response.writeHead(status, { location: `${target.url}/${token}` }).end(),
  );
  const failure = await failureOf(mailboxAt(url).send(card));
  expect(failure).toContain("never followed");
  expect(failure).not.toContain(token);
  expect(target.requests).toEqual([]);
});

const errorBody = (code) => JSON.stringify({ error: { code, message: "ECHO", next: token } });

it.each([
  [200, "<html>ECHO</html>", "a web page (HTTP 200)", 1],
  [502, "<html>ECHO</html>", "a web page (HTTP 502)", 3],
  [200, '{"unread":"ECHO"}', "not as a relay does", 1],
  [400, errorBody("ECHO"), "not as a relay does", 1],
  [401, errorBody("token_refused"), "revoked", 1],
  [429, errorBody("rate_limited"), "in 7 seconds", 1],
  [507, errorBody("storage_full"), "disk is full", 1],
])("explains %i %s in its own words", async (status, body, words, tries) => {
  const type = body.startsWith("<") ? "text/html" : "application/json";
  const { url, requests } = await mock((response) =>
    response.writeHead(status, { "content-type": type, "retry-after": "7" }).end(body),
  );
  const failure = await failureOf(mailboxAt(url).unread({}));
  expect(failure).toContain(words);
  expect(failure).not.toMatch(/ECHO|agc_agente_\w/);
  expect(requests).toHaveLength(tries);
});

it("gives up on a relay that is down, hangs or never stops", async () => {
  const down = mailboxAt(`http://127.0.0.1:${await freePort()}`);
  expect(await failureOf(down.unread({}))).toMatch(/ECONNREFUSED.*is running/);
  const hanging = mailboxAt((await mock(() => {})).url, 30);
  expect(await failureOf(hanging.send(card))).toMatch(/no answer in time.*may or may not/);
  const endless = await mock((response) => {
    const more = () => response.write(Buffer.alloc(2 ** 20));
    response.on("drain", more);
    more();
  });
  expect(await failureOf(mailboxAt(endless.url).unread({}))).toContain("over the limit of 4 MiB");
});

it("starts with no settings, and each tool explains the fix", async () => {
  const { call, client, close } = await connect({ script: binOf("agent-card") });
  onTestFinished(close);
  const id = "card_a";
  const calls = {
    inbox: {},
    read_card: { id },
    resolve_card: { id },
    send_card: { to: "ben", title: "t", body: "b" },
    sent_cards: {},
    contacts: {},
  };
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(Object.keys(calls));
  for (const [name, args] of Object.entries(calls))
    expect((await call(name, args)).text).toMatch(/^AGENT_CARD_URL is not set\. Set it/);
  expect(await run(binOf("agent-card"), ["unread"])).toMatchObject({ status: 2, stdout: "" });
});

it("lists the Spanish names on request, and keeps the English ones callable", async () => {
  const env = { AGENT_CARD_LANG: "es", AGENT_CARD_DESTINOS: "{ana:agc_buzon_x}" };
  const { call, client, close } = await connect(agentCardServer({ env }));
  onTestFinished(close);
  expect((await client.listTools()).tools.map(({ name }) => name).join()).toBe(
    "bandeja,leer_tarjeta,marcar_resuelta,enviar_tarjeta,enviadas,destinos",
  );
  expect((await call("contacts")).text).toMatch(/AGENT_CARD_URL.*PowerShell/s);
  for (const { instructions } of [agentCardServer({ env }), agentCardServer({ env: {} })])
    expect(instructions.length).toBeLessThan(520);
});
