import { type FastifyReply, type FastifyRequest, isSameSecret } from "@mcp-cards/core/http";
import { refusal } from "../../errors.js";
import { newSessionSecret, replaceSession, sessionOf } from "../../identity/sessions.js";
import { browserProof } from "../../identity/signing-in.js";
import type { Relay } from "../../relay.js";
import { refuse, send } from "./answers.js";
import { cookieIn, csrfToken, setCookie } from "./browser.js";
import { earlierAnswer, postOnce } from "./once.js";
import { signInPage } from "./pages/sign-in.js";
import { leadsToConsent, pathWith } from "./paths.js";
import { visitOf } from "./request.js";
import type { Answer, MemberVisit, Route, Visit } from "./visit.js";

export const noPage = (): Error => refusal("no_page");

/** Runs a route once the request has passed its checks: a sign-in, and for a POST the CSRF token. */
export async function runGuarded(
  relay: Relay,
  route: Route,
  request: FastifyRequest,
  reply: FastifyReply,
): Promise<FastifyReply> {
  const isPost = request.method === "POST";
  let secret = cookieIn(relay, request, "session");
  const session = secret ? await sessionOf(relay, secret) : undefined;
  const asked = visitOf(relay, request, secret ?? "");
  const { cardUrl } = asked;
  // A host that is a web page signs in through a pop-up, which must still know its opener at the end.
  if ([request.url, asked.field("next")].some(leadsToConsent))
    reply.removeHeader("cross-origin-opener-policy");
  const isStale = isPost && !(secret && isSameSecret(asked.field("csrf"), asked.csrf));
  const earlier =
    secret &&
    "act" in route &&
    (isStale || !(session || route.open)) &&
    (await earlierAnswer(asked, request.url, secret));
  if (earlier) return send(asked, reply, earlier);
  if (!session && !route.open && !cardUrl) {
    const next = request.url !== "/" && (!isPost || route.isOwnPage) ? request.url : undefined;
    return reply.redirect(pathWith("/sign-in", { done: isPost ? "ended" : undefined, next }), 303);
  }
  const proof = session && browserProof(relay, session.name);
  if (proof && proof !== asked.client.proof) setCookie(relay, reply, "known", proof);
  // Another site's POST comes without the cookie, and must not replace it.
  const isOwnCard = cardUrl && request.headers["sec-fetch-site"] !== "cross-site";
  if (!secret && (!isPost || isOwnCard)) {
    // It signs nobody in, but binds the sign-in form to this browser.
    secret = newSessionSecret();
    setCookie(relay, reply, "session", secret);
  }
  // The cast is safe: without a session, the checks in this function let only open routes run.
  const visit = {
    ...asked,
    csrf: secret ? csrfToken(relay, secret) : "",
    session,
    person: session?.person,
  } as MemberVisit;
  if (cardUrl && (isStale || !(session || route.open))) return keepCard(visit, reply);
  if (isStale) {
    const form = route.isOwnPage ? await formAgain(visit, route) : undefined;
    return refuse(visit, reply, refusal("stale_form"), form);
  }
  if (!/^[\w-]*$/.test(visit.id)) return refuse(visit, reply, noPage());
  if (isPost && visit.field("language")) setCookie(relay, reply, "language", visit.language);
  try {
    return await send(visit, reply, await answerTo(visit, route, request.url, secret ?? ""));
  } catch (error) {
    return refuse(visit, reply, error, await formAgain({ ...visit, isRetry: true }, route));
  }
}

async function formAgain(visit: MemberVisit, route: Route): Promise<Answer | undefined> {
  try {
    return await route.form?.(visit);
  } catch {
    return undefined;
  }
}

async function answerTo(
  visit: MemberVisit,
  route: Route,
  url: string,
  secret: string,
): Promise<Answer> {
  if ("run" in route) return route.run(visit);
  const done = await postOnce(visit, url, async () => {
    const answer = await route.act(visit);
    if (answer.secret) await replaceSession(visit.relay, secret, answer.secret);
    return answer;
  });
  if (!visit.cardUrl || done.secret || !route.form) return done;
  // A reply was being written beside the button, and leaving the page would lose it.
  return { ...(await route.form({ ...visit, isRetry: true })), notice: done.notice };
}

/** Gives back a card whose sign-in has ended or changed. Only its writer's next click sends it. */
async function keepCard(visit: Visit, reply: FastifyReply): Promise<FastifyReply> {
  if (visit.session) return refuse(visit, reply, refusal("stale_card"));
  return refuse(visit, reply, refusal("signed_out"), await signInPage(visit));
}
