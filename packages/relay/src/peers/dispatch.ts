import { UserError } from "@mcp-cards/core";
import { type DeliveryReason, describeReason } from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import { obstacleTo } from "../mail/relays.js";
import { queueRows } from "../mail/repository.js";
import { type FailureReason, type IncomingReply, RequestFailure } from "../network/client.js";
import type { Relay } from "../relay.js";
import { type ItemOutcome, recordOutcomes } from "./outcomes.js";
import { compose, failed, type Item, type Outcome } from "./outgoing.js";
import { ownKey } from "./own-key.js";
import { signedHeaders } from "./signatures.js";
import { jsonIn, MAX_MESSAGES, MESSAGES_PATH, peerLock, Results } from "./wire.js";

const TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 256 * 1024;

const OF_NETWORK: Record<FailureReason, DeliveryReason> = {
  bad_url: "relay_out_of_reach",
  not_https: "relay_out_of_reach",
  private_address: "relay_out_of_reach",
  unknown_host: "unknown_host",
  bad_certificate: "bad_certificate",
  unreachable: "unreachable",
  timed_out: "unreachable",
  redirected: "not_a_relay",
  reply_too_large: "not_a_relay",
};

/** These fail a request's cards. After any other reason, they are tried again. */
const FINAL: DeliveryReason[] = [
  "relay_out_of_reach",
  "relay_not_allowed",
  "relay_refused",
  "card_too_large",
];

// A proxy's own 403 says nothing of what the relay behind it wants.
const RelayRefused = z.object({ error: z.object({ code: z.literal("relay_refused") }) });

/** Sends a peer all that is due, and gives the time at which more will be. It throws to be retried. */
export async function dispatch(
  relay: Relay,
  peer: string,
  attempts = 1,
): Promise<number | undefined> {
  const { store, stopping } = relay;
  let [count, hasAnswered] = [MAX_MESSAGES, false];
  while (!stopping.signal.aborted) {
    const items = await store.read((db) => compose(relay, db, peer, count));
    if (items.length === 0) break;
    const decided = items.filter((item): item is Item & ItemOutcome => item.outcome !== undefined);
    await recordOutcomes(relay, peer, decided);
    const sent = items.filter((item) => item.outcome === undefined);
    if (sent.length === 0) continue;
    const answer = await post(relay, peer, sent);
    // A proxy may take less than a relay does.
    if (answer === "card_too_large" && sent.length > 1) count = Math.ceil(sent.length / 2);
    else if (typeof answer !== "string" || FINAL.includes(answer)) {
      const outcomeAt = (at: number): Outcome =>
        typeof answer === "string" ? failed(answer) : (answer[at] as Outcome);
      await recordOutcomes(
        relay,
        peer,
        sent.map((item, at) => ({ ...item, outcome: outcomeAt(at) })),
      );
      hasAnswered = true;
      // Only a run that ends clears the count, and the next pause should not grow with old failures.
      if (attempts > 1) break;
    } else if (hasAnswered || stopping.signal.aborted) {
      // The next run begins its backoff afresh.
      break;
    } else {
      await store.write({ names: [peerLock(peer)] }, (tx) => queueRows.setReason(tx, peer, answer));
      const message = describeReason(answer, "en");
      throw new UserError({ code: answer, message, next: "It is tried again.", cause: peer });
    }
  }
  return store.read((db) => queueRows.nextSendAt(db, peer));
}

/** One result for each item, or why the whole request came to nothing. */
async function post(
  relay: Relay,
  peer: string,
  items: Item[],
): Promise<Outcome[] | DeliveryReason> {
  const obstacle = obstacleTo(relay, peer);
  if (obstacle) return obstacle;
  const url = peer + MESSAGES_PATH;
  const body = `{"messages":[${items.map(({ json }) => json).join()}]}`;
  const headers = await signedHeaders(await ownKey(relay), relay.origin, url, body);
  try {
    const limits = { timeoutMs: TIMEOUT_MS, maxReplyBytes: MAX_REPLY_BYTES };
    return answerIn(
      await relay.client.request(url, { method: "POST", headers, body, ...limits }),
      items.length,
    );
  } catch (error) {
    if (error instanceof RequestFailure) return OF_NETWORK[error.reason];
    throw error;
  }
}

function answerIn({ status, body }: IncomingReply, count: number): Outcome[] | DeliveryReason {
  const json = jsonIn(body);
  const results = status === 200 ? Results.safeParse(json).data?.results : undefined;
  if (results?.length === count) return results;
  if (status === 403 && RelayRefused.safeParse(json).success) return "relay_refused";
  if (status === 401) return "not_trusted";
  if (status === 413) return "card_too_large";
  if (status === 429) return "rate_limited";
  return status >= 500 ? "unreachable" : "not_a_relay";
}
