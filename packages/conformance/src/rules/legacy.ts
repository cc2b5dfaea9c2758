import { isObject } from "@mcp-cards/core";
import { isResponse } from "../evidence/channel.js";
import { type Exchange, RELEASED_VERSIONS } from "../evidence/evidence.js";
import { describeReply } from "../evidence/replies.js";
import { resultOf } from "../evidence/session.js";
import { isString } from "../json/node.js";
import { quote } from "../json/quote.js";
import { isEventStream, isSuccess } from "../network/request.js";
import {
  errorCodeOf,
  judgeEach,
  refuses,
  replyVerdict,
  type ServerInEra,
  sentIn,
  serverPerEra,
} from "./toolkit/exchanges.js";
import {
  broken,
  type Observed,
  required,
  rulesOver,
  skip,
  unknown,
  verdict,
} from "./toolkit/rule.js";
import { legacyMcp } from "./toolkit/sources.js";

const legacy = serverPerEra({ era: "legacy" });
const SESSIONS = legacyMcp("Transports, Session Management");
const MIN_SESSION_ID_LENGTH = 16;

// Session ids are credentials, so no message quotes one.
const sessionIdsOf = ({ exchanges }: ServerInEra): string[] =>
  exchanges
    .filter(({ method }) => method === "initialize")
    .flatMap(({ http }) => http?.headers["mcp-session-id"] ?? []);

function negotiated(exchange: Exchange, isRight: (version: string) => boolean): Observed {
  const version = resultOf(exchange).get("protocolVersion").text;
  if (version !== undefined)
    return verdict(isRight(version), `${exchange.sent} was answered with ${quote(version)}.`);
  // A server that allows only one session refuses this for a reason other than the version.
  const full = /already initiali[sz]ed|session/i.test(
    exchange.response.get("error", "message").text ?? "",
  );
  return full
    ? unknown(`A second ${exchange.sent} got ${describeReply(exchange)}.`)
    : replyVerdict(exchange, false);
}

// Stdio loses no message, so a server that answers the next request has ignored this one.
function ignoredPing(server: ServerInEra): Observed {
  const [[ping], [next]] = [sentIn(server, "ping"), sentIn(server, "list")];
  if (server.transport !== "stdio" || !ping?.failure || !next?.response.present) return undefined;
  const cameLate = server.exchanges.some(({ messages }) =>
    messages.some((message) => isResponse(message) && message.id === ping.id),
  );
  return !cameLate && broken(`ping got no answer, though the ${next.sent} after it did.`);
}

export const legacyRules = [
  ...rulesOver(legacy, [
    {
      id: "legacy/initialize",
      level: "MUST",
      clause: legacyMcp("Lifecycle, Initialization"),
      requires: "`initialize` gives the protocol version, the capabilities and who the server is.",
      fix: "Return `protocolVersion`, `capabilities` and `serverInfo`.",
      test: (server) =>
        sentIn(server, "open")
          .map(resultOf)
          .map((result) => [
            required(result.get("protocolVersion"), isString),
            required(result.get("capabilities"), isObject),
            required(result.get("serverInfo"), isObject),
          ]),
    },
    {
      id: "legacy/negotiation",
      level: "MUST",
      clause: legacyMcp("Lifecycle, Version Negotiation"),
      requires:
        "Asked for a version that it lacks, the server offers one that it has, and keeps to it.",
      fix: "Return the client's version only if you support it, and otherwise your latest. Neither echo it blindly nor fail.",
      test: (server) => [
        judgeEach(sentIn(server, "made-up-version"), (exchange) =>
          negotiated(exchange, (version) => RELEASED_VERSIONS.includes(version)),
        ),
        judgeEach(sentIn(server, "offered-version"), (exchange) =>
          negotiated(
            exchange,
            (version) => version === exchange.params.get("protocolVersion").value,
          ),
        ),
      ],
    },
    {
      id: "legacy/ping",
      level: "MUST",
      clause: legacyMcp("Ping"),
      requires: "`ping` is answered with an empty result.",
      fix: "Handle `ping` by returning `{}`.",
      test: (server) =>
        ignoredPing(server) ||
        judgeEach(sentIn(server, "ping"), (ping) => {
          const result = resultOf(ping);
          if (!result.present) return replyVerdict(ping, false);
          return verdict(
            isObject(result.value) && result.members().every(({ key }) => key === "_meta"),
            `ping got the result ${quote(result.value)}.`,
          );
        }),
    },
  ]),
  ...rulesOver(serverPerEra({ era: "legacy", transport: "http" }), [
    {
      id: "legacy/version-header",
      level: "MUST",
      clause: legacyMcp("Transports, Protocol Version Header"),
      requires: "A request with an unsupported `MCP-Protocol-Version` gets 400.",
      fix: "Compare that header with the versions that you support, on every request after `initialize`.",
      test: refuses("bad-version-header", { status: 400 }),
    },
    {
      id: "legacy/get",
      level: "MUST",
      clause: legacyMcp("Transports, Listening for Messages"),
      requires: "A GET on the endpoint opens an event stream, or gets 405.",
      fix: "If the server sends nothing unasked, route GET to a 405 rather than leaving it to a 404.",
      test: (server) =>
        judgeEach(sentIn(server, "get"), (get) =>
          replyVerdict(
            get,
            get.http &&
              (get.http.status === 405 || (isSuccess(get.http) && isEventStream(get.http))),
          ),
        ),
    },
    {
      id: "legacy/session-id",
      level: "MUST",
      clause: SESSIONS,
      requires: "A session id has only visible ASCII characters.",
      fix: "Use a UUID or base64url, with no spaces.",
      test: (server) =>
        sessionIdsOf(server).map((id) => {
          const visible = /^[!-~]+$/.test(id);
          return verdict(visible, `A session id is ${visible ? "" : "not "}all visible ASCII.`);
        }),
    },
    {
      id: "legacy/session-random",
      level: "SHOULD",
      heuristic: true,
      clause: SESSIONS,
      requires: "Session ids cannot be guessed from one another.",
      fix: "Take each from a secure random source, such as `crypto.randomUUID()`.",
      test(server) {
        const [first, second] = sessionIdsOf(server);
        if (first === undefined || second === undefined) return undefined;
        const differing = [...second].filter(
          (character, index) => character !== first[index],
        ).length;
        return verdict(
          first.length >= MIN_SESSION_ID_LENGTH && differing >= 8,
          `Two session ids of ${first.length} characters differ in ${differing}.`,
        );
      },
    },
    {
      id: "legacy/session-required",
      level: "SHOULD",
      advisory: true,
      clause: SESSIONS,
      requires: "A server that needs its session id answers 400 when it is missing.",
      fix: "Answer 400 to a request without `Mcp-Session-Id`, and keep 404 for an id that has ended.",
      test: (server) =>
        judgeEach(sentIn(server, "no-session"), (exchange) =>
          resultOf(exchange).present
            ? skip("The server does not insist on its session id.")
            : replyVerdict(exchange, exchange.http?.status === 400),
        ),
    },
    {
      id: "legacy/session-ended",
      level: "MUST",
      clause: SESSIONS,
      requires: "A session that has been deleted gets 404.",
      fix: "Answer 404, not 400, to an id that you no longer know. It is what tells a client to start again.",
      test: refuses("ended-session", { status: 404 }),
    },
  ]),
  ...rulesOver(legacy, [
    {
      id: "legacy/resource-missing",
      level: "SHOULD",
      advisory: true,
      clause: legacyMcp("Resources, Error Handling"),
      requires: "Reading an unknown resource gets error -32002, or the later -32602.",
      fix: "Return one of those errors, rather than an internal error or an empty result.",
      test: (server) =>
        judgeEach(sentIn(server, "read-missing"), (read) =>
          replyVerdict(read, errorCodeOf(read) === -32002 || errorCodeOf(read) === -32602),
        ),
    },
  ]),
];
