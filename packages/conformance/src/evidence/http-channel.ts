import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import type { HttpClient } from "../network/client.js";
import { isEventStream, isSuccess, textOf } from "../network/request.js";
import { type Channel, type Incoming, isResponse, type Outgoing } from "./channel.js";

/** How long a GET stream is listened to, for the first event of the older HTTP+SSE transport. */
const GLANCE_MS = 250;

export function httpChannel(client: HttpClient, endpoint: URL): Channel {
  let url = endpoint;
  let lingered = false;

  async function send({ message, verb, headers, anonymous }: Outgoing): Promise<Incoming> {
    const incoming: Incoming = { messages: [] };
    const take = (text: string): void => {
      incoming.failure ??=
        incoming.messages.length >= LIMITS.messagesPerReply
          ? `the stream sent over ${LIMITS.messagesPerReply} messages and no answer`
          : client.limits.replies.spend(text);
      if (incoming.failure) return;
      const { value } = parseJson(text);
      if (value !== undefined) incoming.messages.push(value);
      if (isResponse(value)) incoming.response ??= value;
    };
    const decoder = new StringDecoder();
    const events = createParser({
      onEvent: ({ event = "message", data }) => event === "message" && data && take(data),
    });
    const onEvents = (piece: Buffer): number | undefined => {
      events.feed(decoder.write(piece));
      if (incoming.failure) return 0;
      if (message?.id === undefined) return GLANCE_MS;
      if (!incoming.response) return undefined;
      // One stream that stays open is evidence enough, so later ones get little time.
      return lingered ? 50 : client.limits.timeoutMs / 5;
    };
    const http = await client.send(url, {
      method: verb ?? "POST",
      headers: {
        Accept: verb === "GET" ? "text/event-stream" : "application/json, text/event-stream",
        ...(message && { "Content-Type": "application/json" }),
        ...headers,
      },
      body: message && JSON.stringify(message),
      anonymous,
      onEvents,
    });
    // A redirect is often built from the Host header, so the probe with a foreign one must meet none.
    if (http.status && new URL(http.url).origin === url.origin) url = new URL(http.url);
    if (isEventStream(http)) lingered ||= Boolean(incoming.response) && !http.ended;
    else if (!http.failure) take(textOf(http));
    // A plain reply holds one message, so whatever claims to be JSON-RPC is the answer.
    if (!isEventStream(http) && isSuccess(http) && textOf(http).includes('"jsonrpc"'))
      incoming.response ??= incoming.messages[0];
    const failure = incoming.response ? undefined : (http.failure ?? incoming.failure);
    return { ...incoming, http, failure };
  }

  return { send, close: async () => {} };
}
