import { isDeepStrictEqual } from "node:util";
import { APP_MIME_TYPE } from "@mcp-cards/core";
import { viewUriOf } from "../evidence/probes.js";
import { resultOf } from "../evidence/session.js";
import { describeReply } from "../evidence/visit.js";
import type { JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import {
  gapsIn,
  itemsOf,
  judging,
  type Spoken,
  seen,
  sentIn,
  serverOn,
  spoken,
} from "./exchanges.js";
import { isValidSchema, matchesSchema, withinTimeLimit } from "./json-schema.js";
import {
  broken,
  type Observed,
  quote,
  rulesOver,
  skip,
  unknown,
  unlessFaults,
  verdict,
} from "./rule.js";
import { bothMcp, modernMcp } from "./sources.js";

export const nameOf = (tool: JsonNode): string => quote(tool.get("name").value);

/** A test of what each named tool returned. A tool that failed has shown nothing. */
const ofCalls =
  (test: (result: JsonNode, tool: JsonNode) => Observed) =>
  (server: Spoken): Observed => {
    if (server.named.length === 0) return skip("No tool was named with --call.");
    if (server.era !== server.eras[0]) return undefined;
    return server.named.map((name) => {
      const tool = itemsOf(server, "tools").find((one) => one.get("name").value === name);
      if (!tool) return unknown(`The server lists no tool named ${quote(name)}.`);
      const calls = sentIn(server, "call").filter(
        ({ params }) => params.get("name").value === name,
      );
      return judging(calls, (call) => {
        const result = resultOf(call);
        if (!result.present) return unknown(`${call.sent} got ${describeReply(call)}.`);
        if (result.get("resultType").value === "input_required")
          return unknown(`${call.sent} asked for input.`);
        if (result.get("isError").value !== true) return test(result, tool);
        return unknown(
          `${call.sent} failed, saying ${quote(result.get("content").items()[0]?.get("text").value ?? "")}.`,
        );
      });
    });
  };

function viewOf(server: Spoken, tool: JsonNode): Observed {
  const { present, text, value } = viewUriOf(tool);
  if (!present) return undefined;
  if (!text?.startsWith("ui://"))
    return broken(`The view of ${nameOf(tool)} is at ${quote(value)}.`);
  const reads = sentIn(server, "read-view").filter(
    ({ params }) => params.get("uri").value === text,
  );
  if (reads.length === 0) return unknown(`Only the first ${LIMITS.views} views are read.`);
  return judging(reads, (read) => {
    const [content] = resultOf(read).get("contents").items();
    if (!content) return seen(read, false);
    const type = content.get("mimeType").text;
    return verdict(
      type?.replace(/;\s+/, ";") === APP_MIME_TYPE,
      `${quote(text)} reads as ${quote(type)}.`,
    );
  });
}

export const toolRules = [
  ...rulesOver(spoken(), [
    {
      id: "tools/schemas",
      level: "MUST",
      clause: modernMcp("Tools, Tool; Overview, JSON Schema Usage"),
      requires:
        "Tools' schemas are valid JSON Schema, in 2020-12 unless they name another dialect.",
      fix: "Correct the keyword that is named, or declare the schema's dialect in `$schema`.",
      test: (server) => [
        gapsIn(server, "tools"),
        withinTimeLimit(() =>
          itemsOf(server, "tools").flatMap((tool) =>
            [tool.get("inputSchema"), tool.get("outputSchema")]
              .filter(({ present }) => present)
              .map((schema) => isValidSchema(schema, `the ${schema.key} of ${nameOf(tool)}`)),
          ),
        ),
      ],
    },
    {
      id: "tools/names",
      level: "SHOULD",
      clause: bothMcp("Tools, Tool Names"),
      requires: "Each tool has a name of its own, of at most 128 plain characters.",
      fix: "Use only ASCII letters, digits, `_`, `-` and `.`, and no name twice.",
      test(server) {
        const names = new Set<unknown>();
        const observed = itemsOf(server, "tools").map((tool) => {
          const { text = "" } = tool.get("name");
          if (names.has(text)) return broken(`Two tools are named ${nameOf(tool)}.`);
          names.add(text);
          return verdict(/^[\w.-]{1,128}$/.test(text), `A tool is named ${nameOf(tool)}.`);
        });
        return [gapsIn(server, "tools"), observed];
      },
    },
    {
      id: "tools/output",
      level: "MUST",
      clause: bothMcp("Tools, Output Schema"),
      requires: "A tool with an `outputSchema` returns `structuredContent` that matches it.",
      fix: "Validate the value against the schema before returning it.",
      test: ofCalls((result, tool) => {
        const [schema, { present, value }] = [
          tool.get("outputSchema"),
          result.get("structuredContent"),
        ];
        if (!schema.present) return skip(`${nameOf(tool)} has no outputSchema.`);
        if (!present) return broken(`${nameOf(tool)} returned no structuredContent.`);
        return withinTimeLimit(() => [
          matchesSchema(value, schema, `the structuredContent of ${nameOf(tool)}`),
        ]);
      }),
    },
    {
      id: "tools/output-text",
      level: "SHOULD",
      clause: bothMcp("Tools, Structured Content"),
      requires: "A structured result is repeated as JSON text, for clients that read only text.",
      fix: "Add a text block that holds `JSON.stringify(structuredContent)`.",
      test: ofCalls((result, tool) => {
        const { present, value } = result.get("structuredContent");
        const repeated = result
          .get("content")
          .items()
          .some((block) => isDeepStrictEqual(parseJson(block.get("text").text ?? "").value, value));
        return (
          present &&
          verdict(
            repeated,
            `${repeated ? "A" : "No"} text block from ${nameOf(tool)} holds its structured result.`,
          )
        );
      }),
    },
  ]),
  ...rulesOver(
    (evidence) => [serverOn(evidence, "stdio")],
    [
      {
        id: "stdio/clean-stdout",
        level: "MUST",
        clause: bothMcp("Transports, stdio"),
        requires: "The server writes nothing to stdout but MCP messages, one on each line.",
        fix: "Log to stderr: `console.error` in Node, `print(…, file=sys.stderr)` in Python. Do not indent messages.",
        test({ launches, unreachable }) {
          // A program that is no MCP server has broken no rule of MCP.
          const stray = launches.flatMap(({ strayLines }) => strayLines);
          if (unreachable && !stray.some((line) => line.includes('"jsonrpc"')))
            return unknown(unreachable);
          const lines = launches.reduce((sum, launch) => sum + launch.lines, 0);
          return unlessFaults(
            stray.map((line) => broken(`stdout carried the line ${quote(line)}.`)),
            `All ${lines} lines were messages.`,
          );
        },
      },
      {
        id: "stdio/exit",
        level: "SHOULD",
        clause: modernMcp("stdio, Shutdown"),
        requires: "The server exits by itself once its stdin is closed.",
        fix: "At the end of stdin, stop timers and close sockets, or exit outright. Otherwise hosts leave processes behind.",
        test: ({ launches, unreachable }) =>
          unreachable
            ? unknown(unreachable)
            : launches.map(
                ({ exit }) =>
                  exit &&
                  verdict(
                    exit.byItself,
                    `The process ${exit.byItself ? "exited within" : "was still running"} ${exit.waitedMs / 1000} s after stdin closed.`,
                  ),
              ),
      },
    ],
  ),
  ...rulesOver(spoken(), [
    {
      id: "apps/view",
      level: "MUST",
      clause: "MCP Apps 2026-01-26: UI Resource Format",
      requires: "The view that a tool names is a `ui://` resource of the MCP Apps type.",
      fix: `Register a resource at the tool's \`_meta.ui.resourceUri\`, with the MIME type \`${APP_MIME_TYPE}\`.`,
      test: (server) => [
        gapsIn(server, "tools"),
        itemsOf(server, "tools").map((tool) => viewOf(server, tool)),
      ],
    },
  ]),
];
