// How a 2026-07-28 server answers valid and invalid requests.
import { isObject } from "@mcp-cards/core";
import { resultOf } from "../evidence/session.js";
import { isString, JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { isEventStream } from "../network/request.js";
import {
  errorCodeOf,
  judgeEach,
  refuses,
  replyVerdict,
  SERVER_INFO_KEY,
  sentIn,
  serverPerEra,
  validRequests,
  withResults,
} from "./toolkit/exchanges.js";
import { broken, describe, faultsOrPass, required, rulesOver, verdict } from "./toolkit/rule.js";
import { modernMcp } from "./toolkit/sources.js";

const modern = serverPerEra({ era: "modern" });
const overHttp = serverPerEra({ era: "modern", transport: "http" });
const HEADER_MISMATCH = { status: 400, code: -32020 };
const VERSION_HEADER = modernMcp("Streamable HTTP, Protocol Version Header");
const VALIDATION = modernMcp("Streamable HTTP, Server Validation");
const RECEIVING = modernMcp("Streamable HTTP, Receiving Messages");

const isVersionList = (value: unknown): boolean =>
  Array.isArray(value) && value.length > 0 && value.every(isString);

// -32020 to -32022 are the only codes defined in the range that the protocol keeps for itself.
const isForbiddenCode = (code: number): boolean =>
  code === -32002 || (code <= -32023 && code >= -32099);

export const modernRequestRules = [
  ...rulesOver(modern, [
    {
      id: "modern/discover",
      level: "MUST",
      clause: modernMcp("Discovery"),
      requires: "`server/discover` gives the server's versions and capabilities.",
      fix: "Handle it by returning `supportedVersions` and `capabilities`.",
      test: (server) =>
        sentIn(server, "open").map((opening) => {
          const result = resultOf(opening);
          if (!result.present) return replyVerdict(opening, false);
          return [
            required(result.get("supportedVersions"), isVersionList),
            required(result.get("capabilities"), isObject),
          ];
        }),
    },
    {
      id: "modern/result-type",
      level: "MUST",
      clause: modernMcp("Overview, Result Responses"),
      requires: "Every result says which type of result it is.",
      fix: 'Add `"resultType": "complete"` to ordinary results.',
      test: (server) =>
        withResults(server).map((exchange) => {
          const type = resultOf(exchange).get("resultType");
          return verdict(type.text, `In the result of ${exchange.sent}, ${describe(type)}.`);
        }),
    },
    {
      id: "modern/server-info",
      level: "SHOULD",
      clause: modernMcp("Overview, _meta"),
      requires: "Every result says which server it is from.",
      fix: `Put the server's name and version in each result's \`_meta\`, under \`${SERVER_INFO_KEY}\`.`,
      test: (server) =>
        withResults(server).map((exchange) => {
          const info = resultOf(exchange).get("_meta", SERVER_INFO_KEY);
          return verdict(
            isObject(info.value),
            `In the result of ${exchange.sent}, ${describe(info)}.`,
          );
        }),
    },
    {
      id: "modern/meta-required",
      level: "MUST",
      clause: modernMcp("Overview, _meta"),
      requires: "A request whose `_meta` lacks the version or the capabilities is refused.",
      fix: "Check both keys on every request, and answer error -32602, over HTTP with status 400.",
      test: refuses("bad-meta", { status: 400, code: -32602 }),
    },
    {
      id: "modern/unsupported-version",
      level: "MUST",
      clause: VERSION_HEADER,
      requires: "A request for an unknown version is refused, and told which versions there are.",
      fix: "Answer error -32022 with your versions in `data.supported`, over HTTP with status 400.",
      test: (server) => [
        refuses("made-up-version", { status: 400, code: -32022 })(server),
        sentIn(server, "made-up-version").map(
          (exchange) =>
            errorCodeOf(exchange) === -32022 &&
            required(exchange.response.get("error", "data", "supported"), isVersionList),
        ),
      ],
    },
  ]),
  ...rulesOver(overHttp, [
    {
      id: "modern/version-mismatch",
      level: "MUST",
      clause: VERSION_HEADER,
      requires: "A request whose header and body name different versions is refused.",
      fix: "Compare `MCP-Protocol-Version` with the version in `_meta`, and answer 400 with error -32020.",
      test: refuses("version-mismatch", HEADER_MISMATCH),
    },
    {
      id: "modern/method-header",
      level: "MUST",
      clause: VALIDATION,
      requires: "A request whose `Mcp-Method` header is not its method is refused.",
      fix: "Answer 400 with error -32020 when the header is missing or differs, since proxies route by it.",
      test: refuses("bad-method-header", HEADER_MISMATCH),
    },
    {
      id: "modern/name-header",
      level: "MUST",
      clause: VALIDATION,
      requires: "A read whose `Mcp-Name` header is not its URI is refused.",
      fix: "Answer 400 with error -32020 when the header is missing or differs from `params.uri` or `params.name`.",
      test: refuses("bad-name-header", HEADER_MISMATCH),
    },
    {
      id: "modern/name-encoded",
      level: "MUST",
      clause: modernMcp("Streamable HTTP, Value Encoding"),
      requires: "`Mcp-Name` is understood in its Base64 form too.",
      fix: "Decode a value of the form `=?base64?…?=` before comparing it.",
      test: (server) =>
        judgeEach(sentIn(server, "encoded-name"), (encoded) => {
          const [plain] = [...sentIn(server, "read"), ...sentIn(server, "read-missing")];
          const alike =
            plain && errorCodeOf(plain) === errorCodeOf(encoded) && encoded.response.present;
          return replyVerdict(encoded, resultOf(encoded).present || alike);
        }),
    },
    {
      id: "modern/header-case",
      level: "MUST",
      clause: modernMcp("Streamable HTTP, Case Sensitivity"),
      requires: "Header names work in any letter case.",
      fix: "Look headers up without regard to case.",
      test: (server) =>
        sentIn(server, "open").some((opening) => resultOf(opening).present) &&
        judgeEach(sentIn(server, "header-case"), (exchange) =>
          replyVerdict(exchange, resultOf(exchange).present),
        ),
    },
  ]),
  ...rulesOver(modern, [
    {
      id: "modern/unknown-method",
      level: "MUST",
      clause: VERSION_HEADER,
      requires: "A method that the server lacks is reported as not found.",
      fix: "Answer error -32601, over HTTP with status 404.",
      test: refuses("unknown-method", { status: 404, code: -32601 }),
    },
    {
      id: "modern/error-codes",
      level: "MUST",
      clause: modernMcp("Overview, Error Codes"),
      requires:
        "Errors use no retired code, and none that the protocol has reserved but not defined.",
      fix: "Replace -32002 with -32602, and keep your own codes outside -32020 to -32099.",
      test: ({ exchanges }) =>
        exchanges.map((exchange) => {
          const code = errorCodeOf(exchange);
          return typeof code === "number" && replyVerdict(exchange, !isForbiddenCode(code));
        }),
    },
    {
      id: "modern/no-server-requests",
      level: "MUST",
      clause: RECEIVING,
      requires: "The server sends no requests of its own.",
      fix: "Ask the client by returning an `input_required` result.",
      test: ({ exchanges }) =>
        faultsOrPass(
          exchanges.map(({ messages, sent }) =>
            messages
              .map((message) => new JsonNode(message))
              .map(
                (message) =>
                  message.get("method").present &&
                  message.get("id").present &&
                  broken(
                    `During ${sent}, the server sent the request ${quote(message.get("method").value)}.`,
                  ),
              ),
          ),
          `None came during ${exchanges.length} exchanges.`,
        ),
    },
    {
      id: "modern/no-unasked-input",
      level: "MUST",
      clause: modernMcp("Multi Round-Trip Requests"),
      requires:
        "The server asks only for input that the client can give, and never in a list or in discovery.",
      fix: "Read the client's capabilities in `_meta` before asking, and answer error -32021 if one that you need is missing.",
      test: (server) =>
        withResults(server).map((exchange) => {
          const result = resultOf(exchange);
          const mayPause = exchange.method === "tools/call" || exchange.method === "resources/read";
          const asks =
            result.get("inputRequests").members().length > 0 ||
            (!mayPause && result.get("resultType").value === "input_required");
          return verdict(
            !asks,
            `The result of ${exchange.sent} asks for ${asks ? "" : "no "}input.`,
          );
        }),
    },
  ]),
  ...rulesOver(overHttp, [
    {
      id: "modern/no-buffering",
      level: "SHOULD",
      advisory: true,
      clause: RECEIVING,
      requires: "Event streams tell proxies not to hold them back.",
      fix: "Send `X-Accel-Buffering: no` with every event stream.",
      test: (server) =>
        validRequests(server).map(({ http, sent }) => {
          const value = http?.headers["x-accel-buffering"];
          return (
            http &&
            isEventStream(http) &&
            verdict(
              value === "no",
              `On the stream for ${sent}, X-Accel-Buffering is ${quote(value)}.`,
            )
          );
        }),
    },
  ]),
];
