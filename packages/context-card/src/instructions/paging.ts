import { UserError } from "@mcp-cards/core";
import { shortHash } from "../text/short-hash.js";
import { leadingPart } from "./passages.js";

// Under the 25,000 tokens past which some hosts refuse a reply, in any script.
export const PAGE_BYTES = 48 * 1024;

/** One page of `text`. A page that is not the last ends by saying how to go on. */
export function pageOf(text: string, cursor: string | undefined): string {
  const version = shortHash(text);
  const offset = cursor ? offsetIn(cursor, version, text.length) : 0;
  const rest = text.slice(offset);
  const fitting = new TextEncoder().encodeInto(rest, new Uint8Array(PAGE_BYTES)).read;
  const page = leadingPart(rest, fitting);
  const end = offset + page.length;
  if (end === text.length) return page;
  return `${page}\n[Cut here, with ${text.length - end} characters to go. Repeat the call with cursor "${end}.${version}".]`;
}

/** A cursor is an offset and the version of the text that it is into. */
function offsetIn(cursor: string, version: string, length: number): number {
  const [, offset, itsVersion] = /^(\d+)\.(\w+)$/.exec(cursor) ?? [];
  if (itsVersion === version && Number(offset) <= length) return Number(offset);
  throw new UserError({
    code: "invalid_cursor",
    message: "cursor: it is not from this call, or the files have changed since.",
    next: "Repeat the call without it.",
  });
}
