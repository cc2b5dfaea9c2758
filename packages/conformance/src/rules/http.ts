import { wantsCredentials } from "../evidence/failures.js";
import { quote } from "../json/quote.js";
import { isEventStream, isSuccess, mediaTypeOf } from "../network/request.js";
import {
  judgeEach,
  replyVerdict,
  sentIn,
  serverOn,
  serverPerEra,
  validRequests,
} from "./toolkit/exchanges.js";
import { rulesOver, skip, verdict, warn } from "./toolkit/rule.js";
import { bothMcp } from "./toolkit/sources.js";

const overHttp = serverPerEra({ transport: "http" });
const SECURITY = bothMcp("Streamable HTTP, Security");
const SENDING = bothMcp("Streamable HTTP, Sending Messages");

export const httpRules = [
  ...rulesOver(overHttp, [
    {
      id: "http/origin",
      level: "MUST",
      clause: SECURITY,
      requires:
        "A request from a foreign web page gets 403. A public server that allows all is only warned.",
      fix: "Answer 403 when `Origin` is present and is not one that you trust. Otherwise any site that the user visits can call this server.",
      test: (server, { place }) =>
        judgeEach(sentIn(server, "foreign-origin"), (exchange) => {
          const observed = replyVerdict(exchange, exchange.http?.status === 403);
          const open = place === "public" && exchange.http && isSuccess(exchange.http);
          return open ? warn(observed.message) : observed;
        }),
    },
    {
      id: "http/host",
      level: "SHOULD",
      inferred: true,
      clause: SECURITY,
      requires: "A server on loopback refuses a request that is addressed to another host.",
      fix: "Answer 403 unless `Host` is localhost, 127.0.0.1 or [::1], which stops DNS rebinding.",
      test: (server, { place }) =>
        place === "loopback"
          ? judgeEach(sentIn(server, "foreign-host"), (exchange) =>
              replyVerdict(exchange, /^4/.test(String(exchange.http?.status))),
            )
          : skip("The target is not on loopback."),
    },
  ]),
  ...rulesOver(
    (evidence) => [serverOn(evidence, "http")],
    [
      {
        id: "http/auth",
        level: "SHOULD",
        clause: SECURITY,
        requires: "A public server answers 401 to a request without credentials.",
        fix: "Require a token. If the server is meant to be open, accept this finding in a baseline.",
        test(server, { place }) {
          if (place !== "public") return skip("The target is not public.");
          const openings = sentIn(server, "open");
          if (server.unreachable && !openings.some(wantsCredentials)) return undefined;
          const [anonymous] = [...sentIn(server, "anonymous"), ...openings];
          return (
            anonymous &&
            judgeEach([anonymous], (exchange) =>
              replyVerdict(exchange, exchange.http?.status === 401),
            )
          );
        },
      },
    ],
  ),
  ...rulesOver(overHttp, [
    {
      id: "http/reply-type",
      level: "MUST",
      clause: SENDING,
      requires: "The answer to a request is JSON or an event stream.",
      fix: "Send `Content-Type: application/json` or `text/event-stream`.",
      test: (server) =>
        judgeEach(validRequests(server), ({ http, sent }) => {
          const type = mediaTypeOf(http?.headers["content-type"]);
          return (
            http &&
            isSuccess(http) &&
            verdict(
              type === "application/json" || isEventStream(http),
              `${sent} was answered as ${quote(type)}.`,
            )
          );
        }),
    },
    {
      id: "http/notification",
      level: "MUST",
      clause: SENDING,
      requires: "A notification is accepted with 202 and no body, or refused with an HTTP error.",
      fix: "Answer a message that has no `id` with status 202, and write nothing.",
      test: (server) =>
        judgeEach(sentIn(server, "notification"), ({ http, sent }) => {
          const { status = 0, body } = http ?? {};
          return verdict(
            status >= 400 || (status === 202 && !body?.length),
            `${sent} got HTTP ${status} with ${body?.length} bytes.`,
          );
        }),
    },
    {
      id: "http/stream-ends",
      level: "SHOULD",
      clause: bothMcp("Streamable HTTP, Sending and Receiving Messages"),
      requires: "A request's event stream ends once it has carried the response.",
      fix: "End the HTTP response after writing the result.",
      test: (server) =>
        validRequests(server).map(
          ({ http, response, sent }) =>
            http &&
            isEventStream(http) &&
            response.present &&
            verdict(http.ended, `The stream for ${sent} ${http.ended ? "ended" : "stayed open"}.`),
        ),
    },
  ]),
];
