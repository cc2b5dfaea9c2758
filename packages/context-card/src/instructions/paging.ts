import { UserError } from "@mcp-cards/core";
import { shortHash } from "../memory/ids.js";
import { leadingPart } from "./passages.js";

// Under the 25,000 tokens past which some hosts refuse a reply, in any script.
export const PAGE_BYTES = 48 * 1024;

/** One page of `text`. A page that is not the last ends by saying how to go on. */
export function pageOf(text: string, cursor: string | undefined): string {
  const version = shortHash(text);
  const [, offset = "0", mark = version] = cursor
    ? (/^(\d+)\.(\w+)$/.exec(cursor) ?? ["", "0", ""])
    : [];
  if (mark !== version || Number(offset) > text.length) {
    throw new UserError({
      code: "invalid_cursor",
      message: "cursor: it is not from this call, or the files have changed since.",
      next: "Repeat the call without it.",
    });
  }
  const rest = text.slice(Number(offset));
  const fitting = new TextEncoder().encodeInto(rest, new Uint8Array(PAGE_BYTES)).read;
  const page = leadingPart(rest, fitting);
  const end = Number(offset) + page.length;
  if (end === text.length) return page;
  return `${page}\n[Cut here, with ${text.length - end} characters to go. Repeat the call with cursor "${end}.${version}".]`;
}
