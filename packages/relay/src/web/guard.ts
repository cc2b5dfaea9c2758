import { type FastifyReply, type FastifyRequest, isSameSecret } from "@mcp-cards/core/http";
import { newSessionSecret, sessionOf } from "../accounts/sessions.js";
import { browserProof } from "../accounts/signing-in.js";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import { refuse, send } from "./answers.js";
import { cookieIn, csrfToken, setCookie } from "./browser.js";
import { signInPage } from "./pages/entrance.js";
import { visitOf } from "./request.js";
import type { Answer, MemberVisit, Route, Visit } from "./visit.js";

export const noPage = (): Error =>
  refusal("no_page", "There is no page here.", "Check that the link is whole.");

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
  if (!session && !route.open && !cardUrl) {
    const back = request.url === "/" ? "" : `?next=${encodeURIComponent(request.url)}`;
    return reply.redirect(`/sign-in${isPost ? "?done=ended" : back}`, 303);
  }
  const proof = session && browserProof(relay, session.name);
  if (proof && proof !== asked.client.proof) setCookie(relay, reply, "known", proof);
  const isStale = isPost && !(secret && isSameSecret(asked.field("csrf"), asked.csrf));
  // Another site's POST comes without the cookie, and must not replace it.
  const isOwnCard = cardUrl && request.headers["sec-fetch-site"] !== "cross-site";
  if (!secret && (!isPost || isOwnCard)) {
    // It signs nobody in, but binds the sign-in form to this browser.
    secret = newSessionSecret();
    setCookie(relay, reply, "session", secret);
  }
  // The checks here make this true before any route runs that is not open.
  const visit = {
    ...asked,
    csrf: secret ? csrfToken(relay, secret) : "",
    session,
    person: session?.person,
  } as MemberVisit;
  if (cardUrl && (isStale || !(session || route.open))) return keepCard(visit, reply);
  if (isStale) {
    const next = "Allow cookies, go back, reload the page and try again.";
    return refuse(visit, reply, refusal("stale_form", "That form is out of date.", next));
  }
  if (!/^[\w-]*$/.test(visit.id)) return refuse(visit, reply, noPage());
  if (isPost && visit.field("language")) setCookie(relay, reply, "language", visit.language);
  try {
    return await send(visit, reply, await route.run(visit));
  } catch (error) {
    const retry = async (): Promise<Answer | undefined> =>
      route.form?.({ ...visit, isRetry: true });
    return refuse(visit, reply, error, await retry().catch(() => undefined));
  }
}

/** Gives back a card whose sign-in has ended or changed. Only its writer's next click sends it. */
async function keepCard(visit: Visit, reply: FastifyReply): Promise<FastifyReply> {
  if (visit.session) {
    const message = "Your sign-in changed, so the card was not sent.";
    const stale = refusal("stale_card", message, "Check it and send it again.");
    return refuse(visit, reply, stale);
  }
  const message = "Your sign-in ended, so the card was not sent.";
  const ended = refusal("signed_out", message, "Sign in to get it back.");
  return refuse(visit, reply, ended, await signInPage(visit));
}
