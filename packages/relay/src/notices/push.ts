import { ECDH } from "node:crypto";
import * as z from "zod";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import { requireAccepted, SendFailure } from "./failures.js";
import type { Message } from "./message.js";
import { type Channel, type PushKey, pushKeyRows } from "./repository.js";

// How long a push service keeps a notice for a browser that is closed.
const KEPT_SECONDS = 86_400;

const Subscription = z.object({
  endpoint: z.string(),
  keys: z.object({ p256dh: z.base64url().length(87), auth: z.base64url().length(22) }),
});

/** What a browser's `PushSubscription` gives as JSON. */
export function subscriptionIn(json: string): z.infer<typeof Subscription> {
  try {
    const subscription = Subscription.parse(JSON.parse(json));
    // It throws for a point that is not on the curve, which no later notice could be encrypted to.
    ECDH.convertKey(subscription.keys.p256dh, "prime256v1", "base64url");
    return subscription;
  } catch {
    throw refusal("bad_subscription");
  }
}

/** The relay's VAPID key, made when it is first needed. */
export async function pushKey({ store }: Relay): Promise<PushKey> {
  const stored = await store.read(pushKeyRows.one);
  if (stored) return stored;
  const { publicKey, privateKey } = (await import("web-push")).generateVAPIDKeys();
  const made = { public_key: publicKey, private_key: privateKey };
  return store.write({ names: ["push key"] }, async (tx) => {
    const other = await pushKeyRows.one(tx);
    if (!other) await pushKeyRows.insert(tx, made);
    return other ?? made;
  });
}

export async function sendPush(relay: Relay, channel: Channel, message: Message): Promise<void> {
  const { id, summary, lines, url } = message;
  const { generateRequestDetails } = await import("web-push");
  const { public_key: publicKey, private_key: privateKey } = await pushKey(relay);
  // VAPID takes only an https: contact, and the library warns on the console about "localhost".
  const subject = `https://${new URL(relay.origin).host.replace(/^localhost\b/, "127.0.0.1")}`;
  const { headers, body } = generateRequestDetails(
    { endpoint: channel.target, keys: JSON.parse(channel.secret ?? "") },
    JSON.stringify({ id, title: summary, body: lines.join("\n"), url }),
    { TTL: KEPT_SECONDS, vapidDetails: { subject, publicKey, privateKey } },
  );
  const { status } = await relay.client.request(channel.target, {
    method: "POST",
    headers: Object.fromEntries(Object.entries(headers).map(([name, one]) => [name, String(one)])),
    body,
  });
  // A push service answers 404 for a subscription that has expired.
  if (status === 404) throw new SendFailure("gone", status);
  requireAccepted(status);
}
