// A file of its own, since `import("yaml")` has no named exports once the command is bundled.
import { isMap, parseDocument } from "yaml";

/** Undefined unless `text` is valid YAML in which that field is text. */
export function yamlField(text: string, key: string): string | undefined {
  const { contents, errors } = parseDocument(text, { schema: "failsafe" });
  const value = errors.length === 0 && isMap(contents) && contents.get(key);
  return typeof value === "string" ? value : undefined;
}
