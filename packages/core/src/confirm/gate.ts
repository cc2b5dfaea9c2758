import type { ElicitRequestFormParams } from "@modelcontextprotocol/server";
import { toUserError } from "../errors.js";
import { InputNeeded, type RequestContext } from "../request/context.js";
import { repeatRootsRequest } from "../request/roots.js";
import {
  type Approvals,
  localApprovals,
  newTicketId,
  signTicket,
  type Ticket,
  verifyTicket,
} from "./approvals.js";
import type { Confirmation, Question } from "./question.js";

const ANSWER_KEY = "confirm";
// Under the 60 s after which an older client gives up on the call, so that it still gets a reply.
const REQUEST_TIMEOUT_MS = 50_000;
const REPLY_TIMEOUT_MS = 300_000;
const SPENT_KEPT_MS = 3_600_000;
const MAX_OPEN_QUESTIONS = 1000;

let ownApprovals: Approvals | undefined;
const openQuestions = new Map<string, { timer: NodeJS.Timeout; giveUp(): void }>();

export function canConfirm({ capabilities: { elicitation } }: RequestContext): boolean {
  // A bare `{}` dates from before there were modes, and means forms.
  return Boolean(elicitation && (elicitation.form || !elicitation.url));
}

export async function confirm(request: RequestContext, question: Question): Promise<Confirmation> {
  if (!canConfirm(request)) return { outcome: "cannot_ask" };
  return request.modern ? askByReply(request, question) : askByRequest(request, question);
}

async function askByRequest(request: RequestContext, question: Question): Promise<Confirmation> {
  const answer = await request.server
    .elicitInput(formOf(question), {
      timeout: question.timeoutMs ?? REQUEST_TIMEOUT_MS,
      signal: request.signal,
      relatedRequestId: request.requestId,
    })
    .catch(() => undefined);
  return confirmationOf(answer, question, newTicketId());
}

async function askByReply(request: RequestContext, question: Question): Promise<Confirmation> {
  ownApprovals ??= localApprovals();
  const approvals = question.approvals ?? ownApprovals;
  const shown = JSON.stringify([formOf(question), question.subject]);
  const ticket = verifyTicket(request.state, shown, approvals.key);
  // An answer counts only with a signed ticket for exactly this question.
  if (!ticket) {
    const timeoutMs = Math.ceil(question.timeoutMs ?? REPLY_TIMEOUT_MS);
    const fresh = { id: newTicketId(), expiresAt: Date.now() + timeoutMs };
    const requestState = signTicket(fresh, shown, approvals.key);
    trackQuestion(fresh, question, approvals);
    const form = { method: "elicitation/create", params: formOf(question) } as const;
    throw new InputNeeded({
      inputRequests: { ...repeatRootsRequest(request), [ANSWER_KEY]: form },
      requestState,
    });
  }

  const isFirst = await spend(ticket, approvals);
  untrackQuestion(ticket.id);
  const given = confirmationOf(request.answers[ANSWER_KEY], question, ticket.id);
  if (isFirst && given.outcome === "refused") return given;
  if (Date.now() >= ticket.expiresAt) return { outcome: "unanswered", id: ticket.id };
  return isFirst ? given : { outcome: "replayed" };
}

function trackQuestion(ticket: Ticket, { onAbandoned }: Question, approvals: Approvals): void {
  if (!onAbandoned || openQuestions.size >= MAX_OPEN_QUESTIONS) return;
  const abandon = async (): Promise<void> => {
    untrackQuestion(ticket.id);
    // Another instance may have taken the answer.
    if (await spend(ticket, approvals)) await onAbandoned(ticket.id);
  };
  const report = (error: unknown): void =>
    console.error(`After a question went unanswered: ${toUserError(error)}`);
  const giveUp = (): void => void abandon().catch(report);
  const timer = setTimeout(giveUp, ticket.expiresAt - Date.now());
  openQuestions.set(ticket.id, { timer: timer.unref(), giveUp });
}

function untrackQuestion(id: string): void {
  clearTimeout(openQuestions.get(id)?.timer);
  openQuestions.delete(id);
}

/** For when the only client has left, so that no answer can come. */
export function abandonOpenQuestions(): void {
  for (const { giveUp } of [...openQuestions.values()]) giveUp();
}

const spend = async ({ id, expiresAt }: Ticket, approvals: Approvals): Promise<boolean> =>
  approvals.spend(id, expiresAt + SPENT_KEPT_MS);

function formOf({ message, field, label }: Question): ElicitRequestFormParams {
  return {
    mode: "form",
    message,
    requestedSchema: {
      type: "object",
      properties: { [field]: { type: "boolean", title: label, default: false } },
      required: [field],
    },
  };
}

function confirmationOf(answer: unknown, { field }: Question, id: string): Confirmation {
  const { action, content } = (answer ?? {}) as {
    action?: unknown;
    content?: Record<string, unknown> | null;
  };
  // Hosts that run unattended answer "decline" or "cancel" themselves, so neither is the person's no.
  const ticked = action === "accept" ? content?.[field] : undefined;
  if (ticked === false) return { outcome: "refused" };
  return { outcome: ticked === true ? "approved" : "unanswered", id };
}
