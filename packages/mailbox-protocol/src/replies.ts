import * as z from "zod";
import { CardContent, CardId, KINDS, Name } from "./card.js";
import { DELIVERIES, DELIVERY_REASONS } from "./delivery.js";
import { Cursor } from "./requests.js";

const Time = z.iso.datetime();
const WebUrl = z.url({ protocol: /^https?$/ }).max(500);

/** "held" and "discarded" are drafts, which only their sender sees. */
export const CARD_STATES = [
  "unread",
  "read",
  "resolved",
  "withdrawn",
  "held",
  "discarded",
] as const;
const State = z.enum(CARD_STATES);
export type CardState = z.infer<typeof State>;

export const HOLD_REASONS = ["marked", "unanswered", "unconfirmed", "web_approval"] as const;
const HoldReason = z.enum(HOLD_REASONS);
export type HoldReason = z.infer<typeof HoldReason>;

const crossing = {
  delivery: z
    .enum(DELIVERIES)
    .optional()
    .describe("How far your card to another relay has got. It has arrived only when delivered."),
  reason: z.enum(DELIVERY_REASONS).optional().describe("Why it is waiting, or has failed."),
};

const common = {
  id: CardId,
  kind: z.enum(KINDS),
  state: State,
  sent_at: Time,
  due: CardContent.shape.due,
  lapsed: z.boolean().describe("Past its due time and not resolved."),
  reply_to: CardId.optional(),
  ...crossing,
};

const CardSummary = z.object({
  ...common,
  title: z.string(),
  from: z
    .string()
    .optional()
    .describe(
      "The sender's account, as name@relay if it is on another. Absent for an unverified sender.",
    ),
  relay: z.string().optional().describe("The other relay that signed for the sender."),
  via: z.string().optional().describe("Your label of the address that the thread came through."),
  mine: z.boolean().describe("Whether your account sent it."),
});
export type CardSummary = z.infer<typeof CardSummary>;

export const UnreadReply = z.object({ unread: z.int() });

export const InboxReply = UnreadReply.extend({
  cards: z.array(CardSummary),
  cursor: Cursor.optional(),
});

export const CardReply = z.object({
  card: CardSummary,
  content: CardContent,
  thread: z.array(CardSummary).describe("The thread's latest cards, oldest first."),
  thread_size: z.int(),
});

export const SendReply = z.object({
  id: CardId,
  held: HoldReason.optional().describe("Why the card was not sent but kept as a draft."),
  url: WebUrl.optional().describe("Where the person sends or discards the draft."),
  duplicate: z
    .boolean()
    .optional()
    .describe("It had no Idempotency-Key, and an equal card of the last ten minutes still waits."),
  ...crossing,
});

export const RecipientReply = z.object({
  key: z.string().describe("Changes if the same target comes to mean someone else."),
  name: z.string().optional().describe("Who would get a reply."),
  web_approval: z.boolean().describe("Whether every send of this token is held."),
  web_url: WebUrl,
});

const SentCard = z.object({
  ...common,
  title: z.string().optional().describe("Left out where it could quote someone else's text."),
  to: Name.optional().describe(
    "Your own name for the recipient. Left out with the title, unless it is a saved contact.",
  ),
  read_at: Time.optional(),
  url: SendReply.shape.url,
});
export type SentCard = z.infer<typeof SentCard>;

export const SentReply = z.object({ cards: z.array(SentCard), cursor: Cursor.optional() });

export const ContactsReply = z.object({ contacts: z.array(Name) });
