import { isObject } from "@mcp-cards/core";
import { isMap, isSeq } from "yaml";
import { commentAfter } from "../../project/prose.js";
import { lineOf, linesOf } from "../../project/values.js";
import { idFor } from "../ids.js";
import type { Fact } from "../store.js";

/** The fact that a parsed list item stands for, or undefined if it has no text. */
export function factOf(item: unknown): Fact | undefined {
  const fields = isObject(item) ? item : { text: item };
  const { text, id } = fields;
  if (typeof text !== "string") return undefined;
  const tags = linesOf(typeof fields.tags === "string" ? fields.tags.split(",") : fields.tags);
  // `expires` is what `remember` calls it.
  const expires = lineOf("expires_at" in fields ? fields.expires_at : fields.expires);
  return {
    id: typeof id === "string" && id ? id : idFor(text),
    text,
    ...(tags.length > 0 && { tags }),
    ...(fields.verification_status === "verified" && { verified: true }),
    ...(expires && { expires }),
  };
}

/** The same, for item `index` of the parsed `list`, with the comment that ends its text. */
export function factAt(
  item: unknown,
  list: unknown,
  index: number,
  source: string,
): Fact | undefined {
  const fact = factOf(item);
  const node = isSeq(list) && !list.flow ? list.items[index] : undefined;
  const comment = commentAfter(isMap(node) ? node.get("text", true) : node, source);
  return fact && comment ? { ...fact, comment } : fact;
}

const keyOf = ({ id, text, tags = [], verified = false, expires }: Fact): string =>
  JSON.stringify([id, text, tags, verified, expires]);

export const isSameFact = (one: Fact, other: Fact): boolean => keyOf(one) === keyOf(other);
