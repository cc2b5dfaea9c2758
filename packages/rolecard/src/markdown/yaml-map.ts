// A file of its own, since `import("yaml")` has no named exports once the command is bundled.
import { occursOver } from "@mcp-cards/core";
import { isMap, parseDocument, type YAMLMap } from "yaml";

const MAX_NESTING = 200;

/** Undefined unless `text` is a valid YAML map. Its scalars are all read as text. */
export function yamlMap(text: string): YAMLMap | undefined {
  // The parser recurses for each of these, and could overflow the stack.
  if (occursOver(text, /[[{]|[?:-]\s/, MAX_NESTING)) return undefined;
  const { contents, errors } = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  return errors.length === 0 && isMap(contents) ? contents : undefined;
}
