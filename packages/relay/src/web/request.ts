import type { FastifyRequest } from "@mcp-cards/core/http";
import type { Relay } from "../relay.js";
import { clientOf, csrfToken, languageOf } from "./browser.js";
import type { Visit } from "./visit.js";

// A card with every attachment has under 80.
const MAX_FIELDS = 200;

// Only these, so that a forged form cannot aim the Send button of a kept card at another action.
const CARD_URL = /^\/(?:compose|cards\/\w+)$/;

/** What a request says, before anyone is known to be signed in. `secret` is its session cookie. */
export function visitOf(relay: Relay, request: FastifyRequest, secret: string): Visit {
  const encoded =
    request.method === "POST" ? request.body?.toString() : /\?.*/.exec(request.url)?.[0];
  const fields = new URLSearchParams(encoded?.split("&", MAX_FIELDS).join("&"));
  const language = languageOf(relay, request, fields.get("language"));
  const target = request.url === "/sign-in" ? (fields.get("next") ?? "") : request.url;
  const holdsCard = request.method === "POST" && fields.has("key") && CARD_URL.test(target);
  return {
    relay,
    language,
    t: (english, spanish) => (language === "es" ? spanish : english),
    client: clientOf(relay, request),
    csrf: secret && csrfToken(relay, secret),
    session: undefined,
    id: (request.params as { id?: string }).id ?? "",
    // Browsers send every line break as CRLF, and PostgreSQL stores no NUL.
    field: (name) => (fields.get(name) ?? "").replaceAll("\r\n", "\n").replaceAll("\0", "\ufffd"),
    fieldNames: [...new Set(fields.keys())],
    cardUrl: holdsCard ? target : undefined,
    isRetry: false,
  };
}
