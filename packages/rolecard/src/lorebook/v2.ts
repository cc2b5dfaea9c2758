// V2 has no decorators, so what they say goes into the settings that its apps read.
import { isObject, type JsonObject } from "@mcp-cards/core";
import { Decorators, withoutDecorators } from "./decorators.js";
import { storedEntries } from "./entries.js";

export function rewriteForV2(entry: JsonObject): void {
  if (typeof entry.content !== "string") return;
  const decorators = new Decorators(entry.content);
  entry.content = withoutDecorators(entry.content);
  if (decorators.isDisabled) entry.enabled = false;
  else if (decorators.has("activate")) entry.constant = true;
  const extend = (name: string, value: number): void => {
    entry.extensions = { ...(isObject(entry.extensions) && entry.extensions), [name]: value };
  };
  const depth = decorators.number("scan_depth");
  const after = decorators.number("activate_only_after");
  if (depth !== undefined) extend("scan_depth", depth);
  // `delay` counts both sides' messages.
  if (after) extend("delay", 2 * after);
}

/** The decorators that `rewriteForV2` has no setting for. */
export function lostInV2(book: unknown): string[] {
  const names = storedEntries(book).flatMap(({ content }) => {
    const decorators = new Decorators(content);
    const supported = ["additional_keys", "exclude_keys", "activate_only_every"] as const;
    return [...decorators.ignored, ...supported.filter((name) => decorators.has(name))];
  });
  return [...new Set(names)].map((name) => `@@${name}`);
}
