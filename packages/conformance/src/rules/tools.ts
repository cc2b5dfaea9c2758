import { isDeepStrictEqual } from "node:util";
import { describeReply } from "../evidence/replies.js";
import { resultOf } from "../evidence/session.js";
import type { JsonNode } from "../json/node.js";
import { parseJson } from "../json/parse.js";
import { quote } from "../json/quote.js";
import {
  itemsOf,
  judgeEach,
  listFailures,
  nameOf,
  type ServerInEra,
  sentIn,
  serverPerEra,
} from "./toolkit/exchanges.js";
import { isValidSchema, matchesSchema, withinTimeLimit } from "./toolkit/json-schema.js";
import { broken, type Observed, rulesOver, skip, unknown, verdict } from "./toolkit/rule.js";
import { bothMcp, modernMcp } from "./toolkit/sources.js";

/** A test of what each named tool returned. A tool that failed is not judged. */
const forEachCall =
  (test: (result: JsonNode, tool: JsonNode) => Observed) =>
  (server: ServerInEra): Observed => {
    if (server.named.length === 0) return skip("No tool was named to be called.");
    if (server.era !== server.eras[0]) return undefined;
    return server.named.map((name) => {
      const tool = itemsOf(server, "tools").find((one) => one.get("name").value === name);
      if (!tool) return unknown(`The server lists no tool named ${quote(name)}.`);
      const calls = sentIn(server, "call").filter(
        ({ params }) => params.get("name").value === name,
      );
      return judgeEach(calls, (call) => {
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

export const toolRules = rulesOver(serverPerEra(), [
  {
    id: "tools/schemas",
    level: "MUST",
    clause: modernMcp("Tools, Tool; Overview, JSON Schema Usage"),
    requires: "Tools' schemas are valid JSON Schema, in 2020-12 unless they name another dialect.",
    fix: "Correct the keyword that is named, or declare the schema's dialect in `$schema`.",
    test: (server) => [
      listFailures(server, "tools"),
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
      return [listFailures(server, "tools"), observed];
    },
  },
  {
    id: "tools/output",
    level: "MUST",
    clause: bothMcp("Tools, Output Schema"),
    requires: "A tool with an `outputSchema` returns `structuredContent` that matches it.",
    fix: "Validate the value against the schema before returning it.",
    test: forEachCall((result, tool) => {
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
    test: forEachCall((result, tool) => {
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
]);
