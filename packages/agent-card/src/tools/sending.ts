import { randomUUID } from "node:crypto";
import {
  type Call,
  defineTool,
  describeIssues,
  revealInvisible,
  type Tool,
  UserError,
} from "@mcp-cards/core";
import {
  CardContent,
  CardId,
  type Input,
  isTooLarge,
  KINDS,
  LIMITS,
  type Output,
} from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import type { Translator } from "../messages/translators.js";
import { type Contact, findContact } from "./contacts.js";
import { reviewText } from "./review.js";
import type { Setup } from "./setup.js";
import { wordsOf } from "./wording.js";

// Strict, so that a misnamed field is an error and not a card sent without it.
const SendInput = z.strictObject({
  to: z.string().optional().describe("A contact's name, never an address"),
  reply_to: CardId.optional().describe("The id of the card to answer, in place of `to`"),
  title: z.string().describe(`One line, up to ${LIMITS.titleCharacters} characters`),
  body: z.string(),
  context: z.string().optional().describe("Background that the reader lacks"),
  kind: z.enum(KINDS).optional().describe("Default context, or answer for a reply"),
  due: z.string().optional().describe("Reply-by date, as 2027-01-31 or 2027-01-31T17:00:00Z"),
  attachments: z
    .array(
      z.strictObject({
        name: z.string(),
        text: z.string().optional(),
        path: z
          .string()
          .optional()
          .describe("In place of text: a path or URL that they can already reach. Never opened"),
      }),
    )
    .max(LIMITS.attachments)
    .optional(),
});

export const sendTool = (setup: Setup): Tool =>
  defineTool({
    ...wordsOf("tool.send_card", setup.t),
    effect: "add",
    openWorld: true,
    input: SendInput,
    run: async ({ to, reply_to, ...fields }, call) => {
      if (!to === !reply_to) throw invalid(setup.t("send.one_target"), setup.t);
      const content = checked(fields, setup.t);
      const contact = to ? await findContact(setup, to, call.signal) : undefined;
      return send(setup, call, content, contact, reply_to);
    },
  });

const invalid = (fault: string, t: Translator): UserError =>
  new UserError({ code: "invalid_arguments", ...t("error.invalid_arguments", fault) });

function checked(fields: object, t: Translator): CardContent {
  const parsed = CardContent.safeParse(fields);
  if (!parsed.success) throw invalid(describeIssues(parsed.error), t);
  if (isTooLarge(parsed.data))
    throw new UserError({ code: "card_too_large", ...t("error.of_relay", "card_too_large") });
  return parsed.data;
}

async function send(
  { mailbox, t, approvals, confirmTimeoutMs }: Setup,
  call: Call,
  content: CardContent,
  contact: Contact | undefined,
  replyTo: string | undefined,
): Promise<string> {
  const target = contact?.target ?? { reply_to: replyTo };
  function report({ id, held, url, delivery, reason }: Output<"send">, why?: "too_long"): string {
    if (held) return t("send.held", t(`held.${why ?? held}`), id, url);
    if (delivery === "waiting") return t("send.waiting", id);
    // A retry can find that the first try has failed since.
    if (delivery === "failed")
      return `${id}: ${t("delivery.failed")}. ${t("delivery.reason", reason ?? "refused")}`;
    return contact
      ? t("send.to", id, revealInvisible(JSON.stringify(contact.name)))
      : t("send.reply", id, String(replyTo));
  }
  // It takes no signal: a client that gave up on the question must still leave a draft behind.
  const submit = (
    confirmation?: Input<"send">["confirmation"],
    idempotencyKey: string = randomUUID(),
  ): Promise<Output<"send">> =>
    mailbox.send({ ...content, ...target, label: contact?.name, confirmation }, { idempotencyKey });
  if (!call.canConfirm) return report(await submit());

  const recipient = await mailbox.recipient(target, { signal: call.signal });
  // The person will read it on the web whatever they answer here. As "unanswered", it is held even
  // if that setting has just been turned off.
  if (recipient.web_approval) return report(await submit("unanswered"));
  const name = contact?.name ?? recipient.name ?? "?";
  const message = reviewText({
    recipient: name,
    replyTo,
    content,
    t,
    formSize: call.formSize,
  });
  if (message === undefined) return report(await submit("unanswered"), "too_long");
  const answer = await call.confirm({
    message,
    field: "send",
    label: t("form.send"),
    subject: JSON.stringify([recipient.key, content]),
    timeoutMs: confirmTimeoutMs?.(),
    approvals,
    onAbandoned: (id) => submit("unanswered", id),
  });
  switch (answer.outcome) {
    case "approved":
    case "unanswered":
      return report(await submit(answer.outcome, answer.id));
    case "cannot_ask":
      return report(await submit());
    case "refused":
      return t("send.refused");
    case "replayed":
      throw new UserError({
        code: "approval_used",
        ...t("error.approval_used"),
      });
  }
}
