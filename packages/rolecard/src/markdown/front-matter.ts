// The YAML that opens a file in the hosts' agent format.
import { closeSync, openSync, readSync } from "node:fs";
import { cutText, revealInvisible } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import { MAX_CARD_BYTES } from "../limits.js";
import { unixLines } from "../text.js";

const MAX_FRONT_MATTER_CHARS = 16_000;
const MAX_DESCRIPTION_CHARS = 300;
const FRONT_MATTER = /^---[ \t]*\n(?:#.*\n|\n)*[a-z][\w-]*:.*\n(?:.*\n)*?---[ \t]*(?:\n|$)/;

/** With its `---` lines, from a text with LF line ends. It must have `name` or `description`. */
export function frontMatterOf(text: string): string | undefined {
  const found = FRONT_MATTER.exec(text.slice(0, MAX_FRONT_MATTER_CHARS))?.[0];
  return found && /^(?:name|description):/m.test(found) ? found : undefined;
}

/** The front matter's description, on one line. Of a card with none, only the first bytes are read. */
export async function descriptionIn(path: string): Promise<string | undefined> {
  const entry = /^description:(.*(?:\n(?:[ \t].*)?(?=\n))*)/m.exec(
    frontMatterOf(textIfFrontMatter(path)) ?? "",
  );
  if (!entry) return undefined;
  const parsed = (await import("./yaml-map.js")).yamlMap(entry[0])?.get("description");
  // Hosts also take a sentence that is not valid YAML, such as one with a colon in it.
  const text = (typeof parsed === "string" ? parsed : (entry[1] ?? "")).replace(/\s+/g, " ").trim();
  const shown = cutText(text, MAX_DESCRIPTION_CHARS);
  return revealInvisible(shown) + (shown === text ? "" : "…") || undefined;
}

function textIfFrontMatter(path: string): string {
  try {
    const descriptor = openSync(path, "r");
    const start = Buffer.alloc(4);
    readSync(descriptor, start);
    closeSync(descriptor);
    if (!start.includes("-")) return "";
    return unixLines(readText(path, { maxBytes: MAX_CARD_BYTES })?.text ?? "");
  } catch {
    // The card is still listed, and reading it gives the reason.
    return "";
  }
}
