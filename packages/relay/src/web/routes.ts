import { Readable } from "node:stream";
import {
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  isSameSecret,
} from "@mcp-cards/core/http";
import { newSessionSecret, sessionOf } from "../accounts/sessions.js";
import { readBody } from "../api/requests.js";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import { assetRoutes } from "./assets/assets.js";
import { clientOf, cookieIn, csrfToken, languageOf, setCookie } from "./browser.js";
import { accountRoutes } from "./pages/account.js";
import { activityRoutes } from "./pages/activity.js";
import { addressRoutes } from "./pages/addresses.js";
import { agentRoutes } from "./pages/agents.js";
import { composeRoutes } from "./pages/compose.js";
import { contactRoutes } from "./pages/contacts.js";
import { draftRoutes } from "./pages/drafts.js";
import { entranceRoutes, signInPage } from "./pages/entrance.js";
import { inboxRoutes } from "./pages/inbox.js";
import { invitationRoutes } from "./pages/invitations.js";
import { pairRoutes } from "./pages/pair.js";
import { sentRoutes } from "./pages/sent.js";
import { threadRoutes } from "./pages/thread.js";
import { tokenRoutes } from "./pages/token.js";
import { unsentPage } from "./pages/unsent.js";
import { drawPage } from "./parts/layout.js";
import { problemOf, problemPage } from "./parts/problems.js";
import type { Answer, MemberVisit, Route, Visit } from "./visit.js";

const ROUTES = [
  entranceRoutes,
  inboxRoutes,
  threadRoutes,
  composeRoutes,
  draftRoutes,
  sentRoutes,
  contactRoutes,
  addressRoutes,
  invitationRoutes,
  agentRoutes,
  pairRoutes,
  tokenRoutes,
  accountRoutes,
  activityRoutes,
].flat();

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  // "no-referrer" would blank the Origin of our own forms.
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "x-robots-tag": "noindex",
  "cache-control": "no-store",
};

// A card with every attachment has under 80.
const MAX_FIELDS = 200;

const noPage = (): Error =>
  refusal("no_page", "There is no page here.", "Check that the link is whole.");

const UNKNOWN: Route = { open: true, method: "GET", url: "", run: () => Promise.reject(noPage()) };

// Only these, so that a forged form cannot aim the Send button of a kept card at another action.
const CARD_URL = /^\/(?:compose|cards\/\w+)$/;

/** The web screen. Only a cookie counts here, and never an agent token. */
export function webRoutes(app: FastifyInstance, relay: Relay): void {
  // A hook, since Fastify allows one not-found handler for a prefix, and programs keep that one.
  app.addHook("onRequest", (request, reply, done) => {
    if (
      !request.is404 ||
      request.method !== "GET" ||
      !request.headers.accept?.includes("text/html")
    )
      return done();
    handle(relay, UNKNOWN, request, reply.headers(HEADERS)).catch(done);
  });
  app.register(async (web) => {
    web.removeAllContentTypeParsers();
    web.addContentTypeParser("*", readBody);
    web.addHook("onRequest", (_request, reply, done) => {
      reply.headers(HEADERS);
      done();
    });
    web.setErrorHandler((thrown, request, reply) => {
      const visit = visitOf(relay, request, cookieIn(relay, request, "session") ?? "");
      return refuse(visit, reply, thrown, undefined);
    });
    assetRoutes(web);
    for (const route of ROUTES) {
      web.route({
        method: route.method,
        url: route.url,
        // Opening a card marks it read, which a HEAD must not.
        exposeHeadRoute: route.url === "/" || (route.open === true && route.method === "GET"),
        handler: (request, reply) => handle(relay, route, request, reply),
      });
    }
  });
}

function visitOf(relay: Relay, request: FastifyRequest, secret: string): Visit {
  const language = languageOf(relay, request);
  const encoded =
    request.method === "POST" ? request.body?.toString() : /\?.*/.exec(request.url)?.[0];
  const fields = new URLSearchParams(encoded);
  const target = request.url === "/sign-in" ? (fields.get("next") ?? "") : request.url;
  const holdsCard = request.method === "POST" && fields.has("key") && CARD_URL.test(target);
  return {
    relay,
    language,
    t: (english, spanish) => (language === "es" ? spanish : english),
    client: clientOf(request),
    csrf: secret && csrfToken(relay, secret),
    session: undefined,
    id: (request.params as { id?: string }).id ?? "",
    // Browsers send every line break as CRLF, and PostgreSQL stores no NUL.
    field: (name) => (fields.get(name) ?? "").replaceAll("\r\n", "\n").replaceAll("\0", "\ufffd"),
    fieldNames: [...new Set(fields.keys())].slice(0, MAX_FIELDS),
    cardUrl: holdsCard ? target : undefined,
    isRetry: false,
  };
}

async function handle(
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
    return refuse(
      visit,
      reply,
      refusal("stale_form", "That form is out of date.", next),
      undefined,
    );
  }
  if (!/^[\w-]*$/.test(visit.id)) return refuse(visit, reply, noPage(), undefined);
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
    return refuse(visit, reply, stale, undefined);
  }
  const message = "Your sign-in ended, so the card was not sent.";
  const ended = refusal("signed_out", message, "Sign in to get it back.");
  return refuse(visit, reply, ended, await signInPage(visit));
}

async function refuse(
  visit: Visit,
  reply: FastifyReply,
  thrown: unknown,
  form: Answer | undefined,
): Promise<FastifyReply> {
  const { status, words, retryAfterSeconds } = problemOf(visit, thrown);
  if (retryAfterSeconds) reply.header("retry-after", retryAfterSeconds);
  reply.code(status);
  if (form && "body" in form) return send(visit, reply, form, words);
  if (visit.cardUrl) return send(visit, reply, unsentPage(visit, visit.cardUrl), words);
  return send(visit, reply, problemPage(visit, words));
}

async function send(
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
    if (answer.language) setCookie(visit.relay, reply, "language", answer.language);
    return reply.redirect(answer.notice ? `${answer.to}?done=${answer.notice}` : answer.to, 303);
  }
  const { method, url } = reply.request;
  // Where the language switch returns to. Not every POST has a page at its own path.
  const here = method === "POST" ? (answer.section ?? url) : url;
  const page = await drawPage(visit, answer, { here, problem });
  return reply.type("text/html; charset=utf-8").send(page.toString());
}
