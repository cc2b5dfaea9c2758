import { describeIssues } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import {
  CARD_STATES,
  CardContent,
  CardId,
  DELIVERIES,
  DELIVERY_REASONS,
  HOLD_REASONS,
  hideTokens,
  isTooLarge,
  KINDS,
  Name,
} from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import { refusal } from "../errors.js";
import { type ActivityEvent, KEPT_ENTRIES } from "../identity/activity.js";
import { DELIVERED } from "../mail/repository.js";
import { hasCode } from "../messages/translators.js";
import { GRANT_ORIGINS, SEND_SETTINGS } from "../storage/schema.js";

const MAX_BYTES = 500 * 2 ** 20;

// Never in the future, which would mislead retention, and a restore that compares two records.
const KnownEvent = z.custom<ActivityEvent>(
  (event) => typeof event === "string" && hasCode("event", event),
  "Not a known event",
);
const Time = z.iso
  .datetime({ offset: true })
  .transform((time) => Math.min(Date.parse(time), Date.now()));
const MaybeTime = Time.nullish().transform((time) => time ?? null);
const AddressId = z.string().regex(/^addr_[A-Za-z0-9]{1,64}$/);
/** The id of an address on this relay or another. */
const AnyAddressId = z.string().regex(/^r?addr_[A-Za-z0-9]{1,64}$/);
/** A name as it is shown, which may have a relay after it. */
const ShownName = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]{1,500}$/u, "must be a name")
  .refine((name) => hideTokens(name) === name, "must be a name, not a token");
const Plain = z
  .string()
  .max(1000)
  .regex(/^[^\0]*$/);

const ExportedCard = z
  .object({
    id: CardId,
    thread: CardId,
    reply_to: CardId.optional(),
    kind: z.enum(KINDS),
    state: z.enum(CARD_STATES),
    title: CardContent.shape.title,
    mine: z.boolean(),
    from: ShownName.optional(),
    via: Name.optional(),
    to: ShownName.optional(),
    delivery: z.enum(DELIVERIES).optional(),
    reason: z.enum(DELIVERY_REASONS).optional(),
    to_label: Name.nullish(),
    held: z.enum(HOLD_REASONS).nullish(),
    address_id: AnyAddressId.optional(),
    sent_at: Time,
    read_at: MaybeTime,
    resolved_at: MaybeTime,
    closed_at: MaybeTime,
    content: CardContent.refine((content) => !isTooLarge(content), "is over 1 MiB").optional(),
  })
  .refine(
    ({ content, state }) => (content === undefined) === (state === "discarded"),
    "must have content, unless it is a discarded draft",
  )
  .refine(
    ({ mine, state, to }) => (mine ? to !== undefined : DELIVERED.includes(state)),
    "must be a sent card with its recipient, or a delivered one",
  );
export type ExportedCard = z.output<typeof ExportedCard>;

/** Format 1 has only the names of contacts, and no times of reading or resolving. */
const AccountExport = z.object({
  format: z.literal([1, 2], "must be 1 or 2; a newer export needs a newer relay"),
  name: Name,
  contacts: z.array(
    z.preprocess(
      (contact) => (typeof contact === "string" ? { name: contact } : contact),
      z.object({ name: Name, account: Name.nullish(), address_id: AnyAddressId.optional() }),
    ),
  ),
  addresses: z.array(
    z.object({
      id: AddressId,
      label: Name,
      created_at: Time,
      revoked_at: MaybeTime,
      paused_at: MaybeTime,
    }),
  ),
  agent_tokens: z.array(
    z.object({
      name: Name,
      setting: z.enum(SEND_SETTINGS),
      origin: z.enum(GRANT_ORIGINS).default("token"),
      created_at: Time,
      last_used_at: MaybeTime,
      marked_at: MaybeTime,
      revoked_at: MaybeTime,
    }),
  ),
  blocked: z.array(Name),
  blocked_elsewhere: z.array(ShownName).default([]),
  activity: z
    .array(z.object({ event: KnownEvent, detail: Plain, created_at: Time }))
    .max(KEPT_ENTRIES),
  cards: z
    .array(ExportedCard)
    .refine(
      (cards) => new Set(cards.map(({ id }) => id)).size === cards.length,
      "two have the same id",
    ),
});
export type AccountExport = z.output<typeof AccountExport>;

export function readExport(path: string): AccountExport {
  const file = readText(path, { maxBytes: MAX_BYTES });
  if (!file) throw refusal("export_unusable", path, "it does not exist");
  let value: unknown;
  try {
    value = JSON.parse(file.text);
  } catch {
    throw refusal("export_unusable", path, "it is not JSON, or is cut short");
  }
  const parsed = AccountExport.safeParse(value);
  if (!parsed.success)
    throw refusal("export_unusable", path, hideTokens(describeIssues(parsed.error)));
  return parsed.data;
}
