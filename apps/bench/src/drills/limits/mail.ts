import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { addAccount } from "../../support/relay.js";
import { filled, MIB, mebibytes, nested } from "./inputs.js";
import { type Attempt, command, past, post, type Trial, under } from "./trial.js";

const sent = (members: () => string): Attempt =>
  post("relay", "/api/v1/cards", (env) => {
    const { address } = addAccount({ env }, "Ben");
    return `{"address":"${address}","title":"a",${members()}}`;
  });
const restored = (text: () => string): Attempt =>
  command("relay restore a.gz", () => ({ "a.gz": gzipSync(text(), { level: 1 }) }));

export const relay: Trial[] = [
  past(
    "a request over 4 MiB",
    /limit of [14] MiB/,
    sent(() => `"body":"${filled("a", 4 * MIB)}"`),
  ),
  past(
    "a card over 1 MiB",
    mebibytes(1),
    sent(() => `"body":"${filled("a", MIB)}"`),
  ),
  past(
    "1,000,000 attachments",
    /\b20\b/,
    sent(() => `"body":"a","attachments":[${"{},".repeat(1e6)}{}]`),
  ),
  under(
    "a request 1,000,000 deep",
    sent(() => `"body":"a","context":${nested(1e6)}`),
  ),
  under(
    "a request of 300,000 unknown fields",
    sent(() => `"body":"a",${Array.from({ length: 300_000 }, (_, n) => `"${n}":0`)}`),
  ),
  under(
    "a card of 1 MB of `[`",
    sent(() => `"body":"${filled("[", 1e6)}"`),
  ),
  past(
    "a backup with a line that inflates to 100 MiB",
    mebibytes(8),
    restored(() => filled("a", 100 * MIB)),
  ),
  under(
    "a backup that inflates to 100 MiB of blank lines",
    restored(() => filled("\n", 100 * MIB)),
  ),
  under(
    "a backup with a line 1,000,000 deep",
    restored(() => nested(1e6)),
  ),
];

/** Asks a stand-in for a relay, on loopback, that gives this reply to everything. */
const answered =
  (reply: () => string): Attempt =>
  async (rig) => {
    const body = reply();
    const server = createServer((_, response) =>
      response.writeHead(200, { "content-type": "application/json" }).end(body),
    ).listen(0, "127.0.0.1");
    await once(server, "listening");
    return command("agent-card unread", () => ({}), {
      AGENT_CARD_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      AGENT_CARD_ALLOW_HTTP: "1",
      AGENT_CARD_TOKEN: `agc_agente_${"0".repeat(32)}`,
    })(rig).finally(() => server.close());
  };

export const agentCard: Trial[] = [
  past(
    "a relay's reply of 100 MiB",
    /MiB|too (large|long)/i,
    answered(() => `{"unread":1${filled(" ", 100 * MIB)}}`),
  ),
  under(
    "a relay's reply 400,000 deep",
    answered(() => `{"unread":${nested(400_000)}}`),
  ),
];
