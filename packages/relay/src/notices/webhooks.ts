import { randomBytes } from "node:crypto";
import type { Relay } from "../relay.js";
import { requireAccepted } from "./failures.js";
import type { Message } from "./message.js";
import type { Channel } from "./repository.js";

export const newSigningSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

async function post(
  { client }: Relay,
  url: string | URL,
  body: string,
  headers: Record<string, string> = {},
): Promise<void> {
  const { status } = await client.request(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body,
  });
  requireAccepted(status);
}

/** As https://www.standardwebhooks.com describes. */
export async function sendWebhook(relay: Relay, channel: Channel, message: Message): Promise<void> {
  const { id, type, createdAt, summary, url, counts, cards } = message;
  const body = JSON.stringify({
    type,
    timestamp: new Date(createdAt).toISOString(),
    data: { summary, url, ...counts, ...(channel.with_titles === 1 && { cards }) },
  });
  const { Webhook } = await import("standardwebhooks");
  const now = new Date();
  await post(relay, channel.target, body, {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(channel.secret ?? "").sign(id, now, body),
  });
}

/** The topic at the end of an ntfy URL. */
export const topicOf = (url: URL): string | undefined => /\/([\w-]{1,64})$/.exec(url.pathname)?.[1];

/** As JSON, which ntfy takes above the topic, so that no text is ever in a header. */
export function sendNtfy(relay: Relay, channel: Channel, message: Message): Promise<void> {
  const { summary, lines, url } = message;
  const target = new URL(channel.target);
  const body = JSON.stringify({
    topic: topicOf(target),
    title: summary,
    message: [...lines, url].join("\n"),
    click: url,
  });
  const headers = channel.secret ? { authorization: `Bearer ${channel.secret}` } : undefined;
  return post(relay, new URL(`./${target.search}`, target), body, headers);
}

const forSlack = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A sender's words go only in `plain_text`, where they can neither format, link nor mention. */
export function sendSlack(relay: Relay, channel: Channel, message: Message): Promise<void> {
  const text = `<${forSlack(message.url)}|${forSlack(message.summary)}>`;
  const texts = [
    { type: "mrkdwn", text },
    ...message.lines.map((line) => ({ type: "plain_text", text: forSlack(line), emoji: false })),
  ];
  const blocks = texts.map((one) => ({ type: "section", text: one }));
  return post(relay, channel.target, JSON.stringify({ text, blocks, unfurl_links: false }));
}
