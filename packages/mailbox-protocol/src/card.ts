import * as z from "zod";
import { fault } from "./faults.js";
import { LIMITS } from "./limits.js";
import { hideTokens } from "./tokens.js";

export const KINDS = ["context", "request", "answer"] as const;

const text = z
  .string()
  .refine((value) => value.isWellFormed(), fault("broken_unicode"))
  .refine((value) => !value.includes("\0"), fault("nul"));

const filled = text.refine((value) => value.trim() !== "", fault("empty"));

/** One line of at most `max` characters, where an emoji counts as one. */
const line = (max: number): z.ZodString =>
  filled
    .refine((value) => !/[\n\v\f\r\u0085\u2028\u2029]/.test(value), fault("several_lines"))
    .refine(
      (value) => value.length <= max || (value.length <= 2 * max && [...value].length <= max),
      fault("too_long", max),
    )
    .meta({ maxLength: max });

export const Query = text.max(LIMITS.queryCharacters);

/** What a person calls an account, a contact, a token or an address. */
export const Name = line(LIMITS.nameCharacters)
  .refine((value) => !/[\p{Cc}\p{Bidi_Control}]/u.test(value), fault("control_character"))
  .refine((value) => hideTokens(value) === value, fault("token_as_name"))
  .trim();

// Longer than any spelling of a real name. Normalising can take quadratic time.
const MAX_TYPED_NAME = 1000;

/** Two names are the same when their keys are. */
export const nameKey = (name: string): string =>
  name.trim().slice(0, MAX_TYPED_NAME).normalize("NFKC").toLowerCase();

export const CardId = z.string().regex(/^card_[A-Za-z0-9]{1,64}$/, "must be a card id, card_…");

const Due = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], {
    error: "must be a date (2027-01-31) or a time with its zone (2027-01-31T17:00:00Z)",
  })
  // A second may have any number of decimals, and every list repeats this field.
  .refine((due) => due.length <= LIMITS.dueCharacters, fault("too_long", LIMITS.dueCharacters));

/** When a card lapses, in ms. A date has no zone, so it lasts until that day has ended everywhere. */
export const dueTime = (due: string): number =>
  Date.parse(due.includes("T") ? due : `${due}T23:59:59.999-12:00`);

const Attachment = z
  .strictObject({
    name: line(LIMITS.attachmentNameCharacters),
    text: text.optional(),
    path: line(LIMITS.pathCharacters).optional().describe("A path or URL. It is never opened."),
  })
  .refine(({ text, path }) => (text === undefined) !== (path === undefined), fault("text_or_path"));

/** Everything that a sender writes. */
export const CardContent = z.strictObject({
  title: line(LIMITS.titleCharacters),
  body: filled,
  context: text.optional(),
  kind: z.enum(KINDS).optional().describe("Defaults to answer for a reply, and else to context."),
  due: Due.optional(),
  attachments: z.array(Attachment).max(LIMITS.attachments).optional(),
});
export type CardContent = z.infer<typeof CardContent>;

/** Takes a card's content, or its JSON if the caller has that already. */
export function isTooLarge(content: CardContent | string): boolean {
  const json = typeof content === "string" ? content : JSON.stringify(content);
  return Buffer.byteLength(json) > LIMITS.cardBytes;
}
