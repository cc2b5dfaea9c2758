import { agentCardServer } from "@mcp-cards/agent-card";
import { connect } from "@mcp-cards/core/testing";
import { onTestFinished, vi } from "vitest";
import { addAccount } from "../src/accounts/joining.js";
import { authenticate } from "../src/identity/agent-access.js";
import { personOf } from "../src/identity/callers.js";
import { listAgentTokens } from "../src/identity/grants.js";
import { listAddresses } from "../src/mail/addresses.js";
import { addContact } from "../src/mail/contacts.js";
import { openRelay } from "../src/relay.js";
import { serve } from "../src/server.js";
import { settingsFrom } from "../src/settings.js";
import { usual } from "./databases.js";

export const YES = { action: "accept", content: { send: true } };
export const idIn = (text) => /card_\w+/.exec(text)?.[0];

/** Calls a relay's API as curl would. A body makes it a POST. */
export const apiAt =
  (origin) =>
  async (path, { token, body, headers, method = body === undefined ? "GET" : "POST" } = {}) => {
    const isRaw = typeof body === "string" || Buffer.isBuffer(body);
    const response = await fetch(`${origin}/api/v1${path}`, {
      method,
      headers: { ...(token !== undefined && { "x-agent-card-token": token }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
    });
    const json = await response.json();
    return { status: response.status, headers: response.headers, json, code: json.error?.code };
  };

/** One relay instance in this process. */
export async function instance(env, resolver) {
  const relay = await openRelay(
    settingsFrom({ PORT: "0", RELAY_LOG_LEVEL: "error", ...env }),
    resolver,
  );
  const running = await serve(relay);
  let closing;
  const close = () => {
    closing ??= running.close();
    return closing;
  };
  onTestFinished(close);
  return { ...running, close, relay, env, api: apiAt(running.origin) };
}

async function member(relay, name) {
  const { agentToken: token, address, signInUrl } = await addAccount(relay, name);
  const agent = await authenticate(relay, token);
  const person = personOf(agent.accountId);
  const [{ id: addressId }] = await listAddresses(relay, person);
  const isMarked = async () =>
    (await listAgentTokens(relay, person)).find(({ id }) => id === agent.grantId).marked_at !==
    null;
  return { token, address, addressId, signInUrl, agent, person, isMarked };
}

/** A relay with three accounts, where Ana has Ben as the contact "ben". */
export async function world(env = {}) {
  const database = env.DATABASE_URL || env.RELAY_DATA_DIR ? {} : await usual.database();
  const running = await instance({ ...database, ...env });
  const { relay, api, origin } = running;
  const [ana, ben, eve] = await Promise.all(["Ana", "Ben", "Eve"].map((n) => member(relay, n)));
  await addContact(relay, ana.person, { name: "ben", address: ben.address });
  let count = 0;
  const post = (from, fields, headers) =>
    api("/cards", {
      token: from?.token,
      headers,
      body: { title: `Card ${++count}`, body: "Text.", ...fields },
    });
  const definitionOf = (who, settings) =>
    agentCardServer({
      env: {
        AGENT_CARD_URL: origin,
        AGENT_CARD_ALLOW_HTTP: "1",
        AGENT_CARD_TOKEN: who.token,
        ...settings,
      },
    });
  return {
    ...running,
    ana,
    ben,
    eve,
    post,
    definitionOf,
    /** Leaves a card from an account, or from nobody, and gives its id. */
    leave: async (from, to, fields) =>
      (await post(from, { address: to.address, ...fields })).json.id,
    inboxOf: async (who, query = "") => (await api(`/inbox?${query}`, { token: who.token })).json,
    sentOf: async (who) => (await api("/sent", { token: who.token })).json.cards,
    /** An MCP client of agent-card, or of the relay's own /mcp. */
    agentOf: (who, { hosted, settings, ...options } = {}) =>
      clientOf(hosted ? hostedAt(origin, who) : definitionOf(who, settings), options),
  };
}

export const hostedAt = (origin, { token }) => ({
  url: `${origin}/mcp`,
  headers: { "x-agent-card-token": token },
});

/** With `answer`, a client that can ask its person. */
export async function clientOf(target, { era, answer } = {}) {
  const connection = await connect(target, {
    era,
    capabilities: answer ? { elicitation: { form: {} } } : {},
    prepare: (client) => answer && client.setRequestHandler("elicitation/create", answer),
  });
  onTestFinished(() => connection.close());
  return connection;
}

/** Moves the clock on, for the rest of the test. */
export function later(ms) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => void vi.useRealTimers());
}

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });
