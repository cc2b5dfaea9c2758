import { CardContent, CardId, Name, parseAddress } from "@mcp-cards/mailbox-protocol";
import * as z from "zod";

// What relays say to each other. docs/relay-protocol.md describes it for other implementers.

export const KEYS_PATH = "/.well-known/mcp-cards-relay";
export const MESSAGES_PATH = "/peers/v1/messages";
export const MAX_MESSAGES = 100;

const DAY_MS = 86_400_000;
/** How long a message is tried. */
export const GIVE_UP_MS = 3 * DAY_MS;
/** How long a card's id is remembered, even if the card is deleted. */
export const REMEMBER_MS = 7 * DAY_MS;

const Secret = z.string().refine((text) => parseAddress(text)?.secret === text);
const Time = z.iso.datetime({ offset: true }).max(40);

export const Message = z.discriminatedUnion("type", [
  z
    .object({
      type: z.literal("card"),
      id: CardId,
      from: Name,
      address: Secret.optional(),
      reply_to: z.object({ relay: z.string(), id: CardId }).optional(),
      content: CardContent,
    })
    .refine(({ address, reply_to }) => (address === undefined) !== (reply_to === undefined)),
  z.object({
    type: z.literal("state"),
    id: CardId,
    by: Name,
    state: z.enum(["read", "resolved"]),
    read_at: Time.optional(),
    at: Time,
  }),
  z.object({ type: z.literal("withdraw"), id: CardId }),
  z.object({ type: z.literal("lookup"), from: Name, address: Secret }),
]);
export type Message = z.infer<typeof Message>;
export type MessageOf<Type> = Extract<Message, { type: Type }>;

/** Each message is read by itself, so that a bad one holds up no other. */
export const Batch = z.object({ messages: z.array(z.unknown()).min(1).max(MAX_MESSAGES) });

const Result = z.discriminatedUnion("status", [
  z.object({ status: z.literal("ok"), name: Name.optional().catch(undefined) }),
  z.object({ status: z.literal("refused"), code: z.string() }),
  z.object({ status: z.literal("later"), seconds: z.number() }),
]);
export type Result = z.infer<typeof Result>;

export const Results = z.object({ results: z.array(Result) });

export const refused = (code: string): Result => ({ status: "refused", code });

/** A peer's id for a card counts only together with that peer, and never becomes an id here. */
export const arrivalKey = (peer: string, id: string): string => `${peer} ${id}`;

export const idInArrivalKey = (key: string): string => key.slice(key.indexOf(" ") + 1);

/** The lock of writes that a peer's words cause. */
export const peerLock = (peer: string): string => `from ${peer}`;

export function jsonIn(body: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch {
    return undefined;
  }
}
