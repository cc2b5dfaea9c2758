import { APP_MIME_TYPE } from "@mcp-cards/core";
import { viewUriOf } from "../evidence/probes.js";
import { resultOf } from "../evidence/session.js";
import type { JsonNode } from "../json/node.js";
import { quote } from "../json/quote.js";
import { LIMITS } from "../limits.js";
import {
  itemsOf,
  judgeEach,
  listFailures,
  nameOf,
  replyVerdict,
  type ServerInEra,
  sentIn,
  serverPerEra,
} from "./toolkit/exchanges.js";
import { broken, note, type Observed, rulesOver, verdict } from "./toolkit/rule.js";

function viewOf(server: ServerInEra, tool: JsonNode): Observed {
  const { present, text, value } = viewUriOf(tool);
  if (!present) return undefined;
  if (!text?.startsWith("ui://"))
    return broken(`The view of ${nameOf(tool)} is at ${quote(value)}.`);
  const reads = sentIn(server, "read-view").filter(
    ({ params }) => params.get("uri").value === text,
  );
  if (reads.length === 0) return note(`Only the first ${LIMITS.views} views were read.`);
  return judgeEach(reads, (read) => {
    const [content] = resultOf(read).get("contents").items();
    if (!content) return replyVerdict(read, false);
    const type = content.get("mimeType").text;
    return verdict(
      type?.replace(/;\s+/, ";") === APP_MIME_TYPE,
      `${quote(text)} reads as ${quote(type)}.`,
    );
  });
}

export const appRules = rulesOver(serverPerEra(), [
  {
    id: "apps/view",
    level: "MUST",
    clause: "MCP Apps 2026-01-26: UI Resource Format",
    requires: "The view that a tool names is a `ui://` resource of the MCP Apps type.",
    fix: `Register a resource at the tool's \`_meta.ui.resourceUri\`, with the MIME type \`${APP_MIME_TYPE}\`.`,
    test: (server) => [
      listFailures(server, "tools"),
      itemsOf(server, "tools").map((tool) => viewOf(server, tool)),
    ],
  },
]);
