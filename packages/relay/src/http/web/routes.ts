import type { FastifyInstance } from "@mcp-cards/core/http";
import type { Relay } from "../../relay.js";
import { readBody } from "../requests.js";
import { refuse } from "./answers.js";
import { assetRoutes } from "./assets/assets.js";
import { cookieIn } from "./browser.js";
import { noPage, runGuarded } from "./guard.js";
import { accountRoutes } from "./pages/account.js";
import { activityRoutes } from "./pages/activity.js";
import { addressRoutes } from "./pages/addresses.js";
import { agentRoutes } from "./pages/agents.js";
import { composeRoutes } from "./pages/compose.js";
import { consentRoutes } from "./pages/consent.js";
import { contactRoutes } from "./pages/contacts.js";
import { draftRoutes } from "./pages/drafts.js";
import { inboxRoutes } from "./pages/inbox.js";
import { invitationRoutes } from "./pages/invitations.js";
import { noticeRoutes } from "./pages/notices.js";
import { pairRoutes } from "./pages/pair.js";
import { sentRoutes } from "./pages/sent.js";
import { signInRoutes } from "./pages/sign-in.js";
import { threadRoutes } from "./pages/thread.js";
import { tokenRoutes } from "./pages/token.js";
import { visitOf } from "./request.js";
import type { Route } from "./visit.js";

const ROUTES = [
  signInRoutes,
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
  consentRoutes,
  accountRoutes,
  noticeRoutes,
  activityRoutes,
].flat();

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "x-frame-options": "DENY",
  "x-content-type-options": "nosniff",
  // "no-referrer" would blank the Origin of our own forms.
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "x-robots-tag": "noindex",
  "cache-control": "no-store",
};

const UNKNOWN: Route = { open: true, method: "GET", url: "", run: () => Promise.reject(noPage()) };

/** The web screen. Only a cookie counts here, and never an agent token. */
export function webRoutes(app: FastifyInstance, relay: Relay): void {
  // A hook, since Fastify allows one not-found handler for a prefix, and programs keep that one.
  app.addHook("onRequest", (request, reply, done) => {
    const { is404, method, headers } = request;
    if (!is404 || method !== "GET" || !headers.accept?.includes("text/html")) return done();
    runGuarded(relay, UNKNOWN, request, reply.headers(HEADERS)).catch(done);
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
      return refuse(visit, reply, thrown);
    });
    assetRoutes(web);
    for (const route of ROUTES) {
      web.route({
        method: route.method,
        url: route.url,
        // Opening a card marks it read, which a HEAD must not.
        exposeHeadRoute: route.url === "/" || (route.open === true && route.method === "GET"),
        handler: (request, reply) => runGuarded(relay, route, request, reply),
      });
    }
  });
}
