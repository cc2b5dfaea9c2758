import { Readable } from "node:stream";
import type { FastifyReply } from "@mcp-cards/core/http";
import { sessionOf } from "../../identity/sessions.js";
import { csrfToken, setCookie } from "./browser.js";
import { unsentPage } from "./pages/unsent.js";
import { drawPage } from "./parts/layout.js";
import { problemOf, problemPage } from "./parts/problems.js";
import { pathWith } from "./paths.js";
import type { Answer, Visit } from "./visit.js";

/** Says what went wrong: above `form`, above the card that was posted, or on a page of its own. */
export async function refuse(
  visit: Visit,
  reply: FastifyReply,
  thrown: unknown,
  form?: Answer,
): Promise<FastifyReply> {
  const { status, words, retryAfterSeconds } = problemOf(visit, thrown);
  if (retryAfterSeconds) reply.header("retry-after", retryAfterSeconds);
  reply.code(status);
  if (form && "body" in form) return send(visit, reply, form, words);
  if (visit.cardUrl) return send(visit, reply, unsentPage(visit, visit.cardUrl), words);
  return send(visit, reply, problemPage(visit, words));
}

export async function send(
  visit: Visit,
  reply: FastifyReply,
  answer: Answer,
  problem?: string,
): Promise<FastifyReply> {
  if ("json" in answer) return reply.send(answer.json);
  if ("chunks" in answer) {
    reply.header("content-disposition", `attachment; filename="${answer.fileName}"`);
    return reply
      .type("application/json; charset=utf-8")
      .send(Readable.from(answer.chunks, { objectMode: false }));
  }
  if ("to" in answer) {
    if (answer.secret) setCookie(visit.relay, reply, "session", answer.secret);
    if (answer.secret && visit.cardUrl) {
      const { relay, cardUrl } = visit;
      const session = await sessionOf(relay, answer.secret).catch(() => undefined);
      const signedIn = { ...visit, session, csrf: csrfToken(relay, answer.secret) };
      return send(signedIn, reply, unsentPage(signedIn, cardUrl));
    }
    return reply.redirect(pathWith(answer.to, { done: answer.notice, card: answer.card }), 303);
  }
  if (answer.onward) reply.header("refresh", `0; url=${answer.onward}`);
  const { method, url } = reply.request;
  // Where the language switch returns to. Not every POST has a page at its own path.
  const here =
    method === "POST"
      ? (answer.section ?? url)
      : pathWith(url, { done: undefined, card: undefined });
  const page = await drawPage(visit, answer, { here, problem });
  return reply.type("text/html; charset=utf-8").send(page.toString());
}
