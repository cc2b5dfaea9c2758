import { type Document, FOREIGN_ORIGIN } from "../evidence/evidence.js";
import { MEDIA_TYPES } from "../evidence/kinds.js";
import { type HttpReply, isSuccess, mediaTypeOf } from "../network/request.js";
import { documentsOf, flatMapSubjects } from "./toolkit/documents.js";
import { hasMaxAge, headerOf } from "./toolkit/headers.js";
import { rulesOver, skip, unknown, verdict } from "./toolkit/rule.js";
import { cardDiscovery } from "./toolkit/sources.js";

const covers =
  (...names: string[]) =>
  (value: string): boolean => {
    const listed = value.split(",").map((name) => name.trim().toLowerCase());
    return listed.includes("*") || names.every((name) => listed.includes(name));
  };

type Hosted = { where: string; reply: HttpReply } & NonNullable<Document["hosting"]>;

const hostedCards = flatMapSubjects<Document, Hosted>(
  documentsOf("card"),
  ({ where, reply, hosting }) => [
    reply && hosting ? { where, reply, ...hosting } : skip("The card was not fetched over HTTP."),
  ],
);

const FOREIGN_GET = "A GET with a foreign Origin";
const PREFLIGHT = "The preflight";
const CORS = cardDiscovery("CORS Requirements");

export const hostingRules = rulesOver(hostedCards, [
  {
    id: "hosting/media-type",
    level: "SHOULD",
    clause: cardDiscovery("Hosted Server Card Location"),
    requires: "The card is served with its own media type.",
    fix: `Send \`Content-Type: ${MEDIA_TYPES.card}\`.`,
    test: ({ reply }) =>
      headerOf(reply, "The GET", "Content-Type", (type) => mediaTypeOf(type) === MEDIA_TYPES.card),
  },
  {
    id: "hosting/cors-origin",
    level: "MUST",
    clause: CORS,
    requires: "Any web page can read the card.",
    fix: "Send `Access-Control-Allow-Origin: *`, and exempt the card's route from the Origin check.",
    test: ({ crossOrigin }) =>
      headerOf(crossOrigin, FOREIGN_GET, "Access-Control-Allow-Origin", (value) => value === "*"),
  },
  {
    id: "hosting/cors-methods",
    level: "MUST",
    clause: CORS,
    requires: "A preflight for the card allows the origin and GET.",
    fix: "Answer OPTIONS with 204, `Access-Control-Allow-Origin: *` and `Access-Control-Allow-Methods: GET`.",
    test: ({ preflight }) => [
      isSuccess(preflight) &&
        headerOf(preflight, PREFLIGHT, "Access-Control-Allow-Origin", covers(FOREIGN_ORIGIN)),
      headerOf(preflight, PREFLIGHT, "Access-Control-Allow-Methods", covers("get")),
    ],
  },
  {
    id: "hosting/cors-headers",
    level: "MUST",
    clause: CORS,
    requires: "A preflight allows the `Content-Type` and `If-None-Match` headers.",
    fix: "Answer OPTIONS with `Access-Control-Allow-Headers: Content-Type, If-None-Match`.",
    test: ({ preflight }) =>
      headerOf(
        preflight,
        PREFLIGHT,
        "Access-Control-Allow-Headers",
        covers("content-type", "if-none-match"),
      ),
  },
  {
    id: "hosting/cors-expose",
    level: "MUST",
    clause: CORS,
    requires: "A web page can read the card's `ETag`.",
    fix: "Send `Access-Control-Expose-Headers: ETag` with the card.",
    test: ({ crossOrigin }) =>
      headerOf(crossOrigin, FOREIGN_GET, "Access-Control-Expose-Headers", covers("etag")),
  },
  {
    id: "hosting/cache-control",
    level: "SHOULD",
    clause: cardDiscovery("Caching"),
    requires: "The card may be cached for a stated time.",
    fix: "Send `Cache-Control: public, max-age=3600`.",
    test: ({ reply }) => headerOf(reply, "The GET", "Cache-Control", hasMaxAge),
  },
  {
    id: "hosting/etag",
    level: "SHOULD",
    clause: cardDiscovery("Caching"),
    requires: "The card comes with an `ETag`.",
    fix: "Send a hash of the body, in double quotes, as `ETag`.",
    test: ({ reply }) => headerOf(reply, "The GET", "ETag", Boolean),
  },
  {
    id: "hosting/not-modified",
    level: "SHOULD",
    clause: cardDiscovery("Caching"),
    requires: "A client that has the current card is not sent it again.",
    fix: "Answer 304 with no body when `If-None-Match` holds the current `ETag`.",
    test: ({ conditional }) =>
      conditional &&
      (conditional.failure
        ? unknown(`The conditional GET failed: ${conditional.failure}.`)
        : verdict(
            conditional.status === 304,
            `A GET with the card's ETag got HTTP ${conditional.status}.`,
          )),
  },
  {
    id: "hosting/https",
    level: "MUST",
    clause: cardDiscovery("Transport Security"),
    requires: "Away from loopback, the card is served over HTTPS with TLS 1.2 or later.",
    fix: "Serve the card over HTTPS, and redirect plain HTTP to it.",
    test({ reply: { url, tls } }, { place }) {
      const secure = url.startsWith("https:");
      if (!secure && place === "loopback") return skip("Loopback is exempt.");
      const modern = secure && !/^(?:SSL|TLSv1(?:\.1)?$)/.test(tls ?? "");
      return verdict(modern, `The card came over ${secure ? (tls ?? "HTTPS") : "plain HTTP"}.`);
    },
  },
]);
