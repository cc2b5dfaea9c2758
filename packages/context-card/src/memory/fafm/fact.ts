import { isObject } from "@mcp-cards/core";
import { lineOf, linesOf } from "../../project/values.js";
import { idFor } from "../ids.js";
import type { Fact } from "../store.js";

/** The fact that a parsed list item stands for, or undefined if it has no text. */
export function factOf(item: unknown): Fact | undefined {
  const fields = isObject(item) ? item : { text: item };
  const { text, id } = fields;
  if (typeof text !== "string") return undefined;
  const tags = linesOf(fields.tags);
  const expires = lineOf(fields.expires_at);
  return {
    id: typeof id === "string" && id ? id : idFor(text),
    text,
    ...(tags.length > 0 && { tags }),
    ...(fields.verification_status === "verified" && { verified: true }),
    ...(expires && { expires }),
  };
}

const keyOf = ({ id, text, tags = [], verified = false, expires }: Fact): string =>
  JSON.stringify([id, text, tags, verified, expires]);

export const isSameFact = (one: Fact, other: Fact): boolean => keyOf(one) === keyOf(other);
