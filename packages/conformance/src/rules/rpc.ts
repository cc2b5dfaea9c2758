import { isObject } from "@mcp-cards/core";
import { specTypeSchemas } from "@modelcontextprotocol/server";
import type { Exchange } from "../evidence/evidence.js";
import { declares, LISTS } from "../evidence/probes.js";
import { describeReply } from "../evidence/replies.js";
import { resultOf } from "../evidence/session.js";
import { isString } from "../json/node.js";
import { quote } from "../json/quote.js";
import { isSuccess } from "../network/request.js";
import {
  itemsOf,
  judgeEach,
  pagesOf,
  refuses,
  sentIn,
  serverPerEra,
  validRequests,
  withResults,
} from "./toolkit/exchanges.js";
import {
  broken,
  describe,
  faultsOrPass,
  type Observed,
  rulesOver,
  verdict,
} from "./toolkit/rule.js";
import { bothMcp, modernMcp } from "./toolkit/sources.js";

function envelopeOf(exchange: Exchange): Observed {
  const { response, http, id, sent } = exchange;
  // An HTTP error need not be JSON-RPC, and may come before the id was read.
  const refused = http !== undefined && !isSuccess(http);
  if (refused && !response.get("jsonrpc").present) return undefined;
  if (!response.present) return broken(`${sent} got ${describeReply(exchange)}, and no response.`);
  const [error, echoed] = [response.get("error"), response.get("id")];
  const faults = [
    response.get("jsonrpc").value !== "2.0" && describe(response.get("jsonrpc")),
    echoed.value !== id &&
      !(refused && (echoed.value ?? null) === null) &&
      `${describe(echoed)}, not ${id}`,
    error.present === response.get("result").present &&
      "there is not exactly one of result and error",
    error.present && !Number.isInteger(error.get("code").value) && describe(error.get("code")),
    error.present && !isString(error.get("message").value) && describe(error.get("message")),
  ];
  return faultsOrPass(
    faults.map((fault) => fault !== false && broken(`In the answer to ${sent}, ${fault}.`)),
    `The answer to ${sent} is well formed.`,
  );
}

const RESULT_TYPES = {
  initialize: "InitializeResult",
  "server/discover": "DiscoverResult",
  ping: "Result",
  "tools/list": "ListToolsResult",
  "tools/call": "CallToolResult",
  "resources/list": "ListResourcesResult",
  "resources/read": "ReadResourceResult",
} as const;

function wireShapeOf(exchange: Exchange): Observed {
  const { era, method, sent } = exchange;
  const result = resultOf(exchange);
  if (result.get("resultType").value === "input_required") return undefined;
  const type = RESULT_TYPES[method as keyof typeof RESULT_TYPES];
  const { issues = [] } = specTypeSchemas[type]["~standard"].validate(result.value);
  const faults = issues.map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === "object" ? step.key : step));
    return `${keys.join(".") || "the result"}: ${message}`;
  });
  // The SDK's schemas serve both eras at once, and fill in a missing `content`.
  if (method === "tools/call" && !result.get("content").present) faults.push("content is missing");
  if (era === "legacy") {
    const structured = result.get("structuredContent");
    if (structured.present && !isObject(structured.value)) faults.push(describe(structured));
    for (const schema of result
      .get("tools")
      .objects()
      .map((tool) => tool.get("outputSchema")))
      if (schema.present && schema.get("type").value !== "object")
        faults.push(describe(schema.get("type")));
  }
  return faultsOrPass(
    faults.map((fault) => broken(`In the result of ${sent}, ${fault}.`)),
    `The result of ${sent} is a valid ${type}.`,
  );
}

export const rpcRules = rulesOver(serverPerEra(), [
  {
    id: "rpc/envelope",
    level: "MUST",
    clause: bothMcp("Overview, Messages"),
    requires: "Every answer is a JSON-RPC 2.0 response to the request that was sent.",
    fix: 'Send `"jsonrpc": "2.0"`, the request\'s `id` unchanged, and either a `result` or an `error` with an integer `code` and a `message`. Never answer a notification.',
    test: (server) => [
      judgeEach(validRequests(server), envelopeOf),
      server.launches.some((launch) => launch.answeredNotification) &&
        sentIn(server, "notification").map(({ sent }) =>
          broken(`The notification ${sent} got a response, though it has no id.`),
        ),
      (["read-missing", "bad-cursor", "unknown-method"] as const)
        .flatMap((probe) => sentIn(server, probe))
        .map((one) => !one.failure && envelopeOf(one)),
    ],
  },
  {
    id: "rpc/capabilities",
    level: "MUST",
    clause: bothMcp("Tools and Resources, Capabilities"),
    requires:
      "The server lists the tools and resources that it declares, and declares those that it lists.",
    fix: "Declare `tools` or `resources` in `capabilities` exactly when the matching list method works.",
    test: (server) =>
      LISTS.map((what) => {
        const pages = pagesOf(server, what);
        const [opening] = sentIn(server, "open");
        if (!opening || !resultOf(opening).present) return undefined;
        if (declares(opening, what))
          return judgeEach(pages, (page) =>
            verdict(
              resultOf(page).present,
              `The server declares ${what}, and ${page.sent} got ${describeReply(page)}.`,
            ),
          );
        const { length } = itemsOf(server, what);
        return (
          length > 0 &&
          broken(`The server lists ${quote(what)} (${length}) without declaring them.`)
        );
      }),
  },
  {
    id: "rpc/wire-schema",
    level: "MUST",
    clause: bothMcp("Schema"),
    requires: "Every result has the shape that the protocol's schema gives it.",
    fix: "Correct the member that is named. Leave an optional member out rather than sending `null`.",
    test: (server) => withResults(server).map(wireShapeOf),
  },
  {
    id: "rpc/bad-cursor",
    level: "SHOULD",
    advisory: true,
    clause: modernMcp("Pagination"),
    requires: "A cursor that the server never issued gets error -32602.",
    fix: "Refuse unknown cursors. A server that never pages can refuse every cursor; the TypeScript SDK's `McpServer` ignores them.",
    test: refuses("bad-cursor", { code: -32602 }),
  },
]);
