import * as z from "zod";
import { CardContent, CardId, Name, Query } from "./card.js";
import { LIMITS } from "./limits.js";

/** "open" is unread and read together. */
export const INBOX_FILTERS = ["open", "unread", "read", "resolved", "all"] as const;

export const Cursor = z.string().regex(/^\d{1,15}$/, "must be a cursor from the page before");

export const IdempotencyKey = z
  .string()
  .regex(/^[\x20-\x7e]{1,255}$/, "must be 1 to 255 printable ASCII characters");

const target = {
  address: z
    .string()
    .trim()
    .max(500)
    .optional()
    .describe("The recipient's address. One on another relay needs an agent token."),
  contact: Name.optional().describe("A contact saved on the relay. Needs an agent token."),
  reply_to: CardId.optional().describe("The card to answer. Needs an agent token."),
};
const hasOneTarget = ({ address, contact, reply_to }: Record<string, unknown>): boolean =>
  [address, contact, reply_to].filter((given) => given !== undefined).length === 1;
const ONE_TARGET = "give exactly one of address, contact and reply_to";

export const Target = z.strictObject(target).refine(hasOneTarget, ONE_TARGET);

export const SendRequest = CardContent.extend({
  ...target,
  label: Name.optional().describe("What the sender calls `address`, for their list of sent cards."),
  confirmation: z
    .enum(["approved", "unanswered"])
    .optional()
    .describe("What came of asking the person. Leave it out if they were not asked."),
}).refine(hasOneTarget, ONE_TARGET);

export const PageRequest = z.strictObject({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).optional(),
  cursor: Cursor.optional(),
});

export const WaitRequest = z.strictObject({
  wait_seconds: z.coerce
    .number()
    .min(0)
    .max(LIMITS.waitSeconds)
    .optional()
    .describe("Waits up to this long for there to be an unread card."),
});

export const InboxRequest = PageRequest.extend({
  ...WaitRequest.shape,
  status: z.enum(INBOX_FILTERS).optional().describe("Defaults to open, or to all with a query."),
  query: Query.optional().describe(
    "Words that must all be in the card, whole or as the start of a word.",
  ),
});
