// A relay of someone else's making: it follows docs/relay-protocol.md, and shares no code with ours.
import {
  createHash,
  createPublicKey,
  generateKeyPairSync,
  randomUUID,
  sign,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const KEYS = "/.well-known/mcp-cards-relay";
const MESSAGES = "/peers/v1/messages";
export const COVERED = ["@method", "@target-uri", "content-digest", "relay-origin"];

const digestOf = (body) => `sha-256=:${createHash("sha256").update(body).digest("base64")}:`;
export const newKey = () => ({ kid: randomUUID(), ...generateKeyPairSync("ed25519") });

function signatureBase(relay, headers, input) {
  const values = { ...headers, "@method": "POST", "@target-uri": relay + MESSAGES };
  const covered = /^\((.*?)\)/.exec(input)[1].split(" ");
  const lines = covered.map((name) => `${name}: ${values[JSON.parse(name)]}`);
  return Buffer.from([...lines, `"@signature-params": ${input}`].join("\n"));
}

async function isSigned(origin, headers, body) {
  const input = headers["signature-input"].replace(/^[\w-]+=/, "");
  const { keys } = await (await fetch(headers["relay-origin"] + KEYS)).json();
  const key = keys.find(({ kid }) => input.includes(`keyid="${kid}"`));
  const signature = Buffer.from(/:(.*):/.exec(headers.signature)[1], "base64");
  return (
    headers["content-digest"] === digestOf(body) &&
    COVERED.every((name) => input.includes(`"${name}"`)) &&
    verify(
      null,
      signatureBase(origin, headers, input),
      createPublicKey({ key, format: "jwk" }),
      signature,
    )
  );
}

export async function independentPeer() {
  const server = createServer(async (request, response) => {
    if (request.url === KEYS) {
      peer.fetches++;
      const { kid, publicKey } = peer.key;
      return response.end(
        JSON.stringify({ keys: [{ ...publicKey.export({ format: "jwk" }), kid }] }),
      );
    }
    const body = await buffer(request);
    if (!(await isSigned(peer.origin, request.headers, body))) return response.writeHead(401).end();
    const { messages } = JSON.parse(body);
    peer.received.push(...messages);
    peer.answer(messages, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const name = `127.0.0.1:${server.address().port}`;

  const peer = {
    name,
    origin: `http://${name}`,
    address: `agc_buzon_${"z".repeat(32)}@http://${name}`,
    key: newKey(),
    fetches: 0,
    received: [],
    answer: (messages, response) =>
      response.end(
        JSON.stringify({ results: messages.map(() => ({ status: "ok", name: "Zoe" })) }),
      ),
    /** A request for `relay`, as `post` takes it. */
    sign(
      relay,
      messages,
      { key = peer.key, origin = peer.origin, covered = COVERED, ageSeconds = 0 } = {},
    ) {
      const body = JSON.stringify({ messages });
      const headers = {
        "content-type": "application/json",
        "content-digest": digestOf(body),
        "relay-origin": origin,
      };
      const created = Math.floor(Date.now() / 1000) - ageSeconds;
      const input = `(${covered.map((one) => `"${one}"`).join(" ")});created=${created};nonce="${randomUUID()}";keyid="${key.kid}"`;
      const signature = sign(null, signatureBase(relay, headers, input), key.privateKey).toString(
        "base64",
      );
      return {
        body,
        headers: { ...headers, "signature-input": `zoe=${input}`, signature: `zoe=:${signature}:` },
      };
    },
    async post(relay, request) {
      const response = await fetch(relay + MESSAGES, { method: "POST", ...request });
      return { status: response.status, ...(await response.json()) };
    },
    send: async (relay, ...messages) =>
      (await peer.post(relay, peer.sign(relay, messages))).results,
  };
  return peer;
}
