import { randomUUID } from "node:crypto";
import type { FastifyRequest } from "@mcp-cards/core/http";
import { TRANSLATORS } from "../../messages/translators.js";
import type { Relay } from "../../relay.js";
import { clientOf, csrfToken, languageOf } from "./browser.js";
import { localPath } from "./paths.js";
import type { Visit } from "./visit.js";

// A card's form with the most attachments has under 80 fields.
const MAX_FIELDS = 200;

// Only these, so that a forged form cannot aim the Send button of a kept card at another action.
const CARD_URL = /^\/(?:compose|cards\/\w+)$/;

// The buttons beside a reply post its form, so that what was typed comes back.
const BESIDE_A_REPLY = /^(\/cards\/\w+)\/(?:resolve|reopen|withdraw|block)$/;
const WRITTEN = /^(?:body|context|(?:name|text|path)\d+)$/;

/** What a request says, before anyone is known to be signed in. `secret` is its session cookie. */
export function visitOf(relay: Relay, request: FastifyRequest, secret: string): Visit {
  const encoded =
    request.method === "POST" ? request.body?.toString() : /\?.*/.exec(request.url)?.[0];
  const fields = new URLSearchParams(encoded?.split("&", MAX_FIELDS).join("&"));
  const language = languageOf(relay, request, fields.get("language"));
  const hasText = [...fields].some(([name, value]) => WRITTEN.test(name) && value.trim());
  const url = hasText ? request.url.replace(BESIDE_A_REPLY, "$1") : request.url;
  const target = request.url === "/sign-in" ? (fields.get("next") ?? "") : url;
  const back = fields.get("back");
  const holdsCard = request.method === "POST" && fields.has("key") && CARD_URL.test(target);
  return {
    relay,
    language,
    t: TRANSLATORS[language],
    client: clientOf(relay, request),
    csrf: secret && csrfToken(relay, secret),
    session: undefined,
    once: randomUUID(),
    back: back ? localPath(back) : undefined,
    id: (request.params as { id?: string }).id ?? "",
    // Browsers send every line break as CRLF, and PostgreSQL stores no NUL.
    field: (name) => (fields.get(name) ?? "").replaceAll("\r\n", "\n").replaceAll("\0", "\ufffd"),
    fieldNames: [...new Set(fields.keys())],
    cardUrl: holdsCard ? target : undefined,
    isRetry: false,
  };
}
