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
  describeError,
  type HoldReason,
  type Input,
  isTooLarge,
  KINDS,
  LIMITS,
  type Output,
} from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import { type Contact, findContact } from "./contacts.js";
import { reviewText } from "./review.js";
import type { Setup } from "./setup.js";
import { FORM, wordsOf } from "./wording.js";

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

const WHY_HELD: Record<HoldReason, string> = {
  marked: "this agent has read other people's text, and this client cannot ask the person",
  unanswered: "the person did not confirm it in this client",
  unconfirmed: "this token sends only what the person confirms, and this client cannot ask",
  web_approval: "this token's cards are all approved on the web",
};

const TOO_LONG = "the card is too long for this client's confirmation, and is never shortened";

export const sendTool = (setup: Setup): Tool =>
  defineTool({
    ...wordsOf("send_card", setup.language),
    effect: "add",
    openWorld: true,
    input: SendInput,
    run: async ({ to, reply_to, ...fields }, call) => {
      if (!to === !reply_to) throw invalid("give either to or reply_to, and not both");
      const content = checked(fields);
      const contact = to ? await findContact(setup, to, call.signal) : undefined;
      return send(setup, call, content, contact, reply_to);
    },
  });

const invalid = (fault: string): UserError =>
  new UserError({
    code: "invalid_arguments",
    message: `Nothing was sent: ${fault}.`,
    next: "Correct that and call again.",
  });

function checked(fields: object): CardContent {
  const parsed = CardContent.safeParse(fields);
  if (!parsed.success) throw invalid(describeIssues(parsed.error));
  if (isTooLarge(parsed.data)) throw new UserError(describeError("card_too_large"));
  return parsed.data;
}

async function send(
  { mailbox, language, approvals, confirmTimeoutMs }: Setup,
  call: Call,
  content: CardContent,
  contact: Contact | undefined,
  replyTo: string | undefined,
): Promise<string> {
  const target = contact?.target ?? { reply_to: replyTo };
  const where = revealInvisible(
    contact ? `to ${JSON.stringify(contact.name)}` : `in reply to ${replyTo}`,
  );
  // It takes no signal: a client that gave up on the question must still leave a draft behind.
  const submit = (
    confirmation?: Input<"send">["confirmation"],
    idempotencyKey: string = randomUUID(),
  ): Promise<Output<"send">> =>
    mailbox.send({ ...content, ...target, label: contact?.name, confirmation }, { idempotencyKey });
  if (!call.canConfirm) return report(await submit(), where);

  const recipient = await mailbox.recipient(target, { signal: call.signal });
  // The person will read it on the web whatever they answer here. As "unanswered", it is held even
  // if that setting has just been turned off.
  if (recipient.web_approval) return report(await submit("unanswered"), where);
  const name = contact?.name ?? recipient.name ?? "?";
  const message = reviewText({
    recipient: name,
    replyTo,
    content,
    language,
    formSize: call.formSize,
  });
  if (message === undefined) return report(await submit("unanswered"), where, TOO_LONG);
  const answer = await call.confirm({
    message,
    field: "send",
    label: FORM[language].send,
    subject: JSON.stringify([recipient.key, content]),
    timeoutMs: confirmTimeoutMs?.(),
    approvals,
    onAbandoned: (id) => submit("unanswered", id),
  });
  switch (answer.outcome) {
    case "approved":
    case "unanswered":
      return report(await submit(answer.outcome, answer.id), where);
    case "cannot_ask":
      return report(await submit(), where);
    case "refused":
      return "Not sent: the person answered no in the confirmation, and no draft was kept.";
    case "replayed":
      throw new UserError({
        code: "approval_used",
        message: "That answer was used already, so nothing more was sent.",
        next: "The sent cards show what became of the first call.",
      });
  }
}

function report({ id, held, url }: Output<"send">, where: string, whyHeld?: string): string {
  if (!held) return `Sent ${id} ${where}.`;
  return `Not sent: ${whyHeld ?? WHY_HELD[held]}. It is held as draft ${id}, and calling again would only add another. The person can read it whole, and send or discard it, at ${url}`;
}
