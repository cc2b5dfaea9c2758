// A character's prompt fields as a Markdown card, and back.
import { escapeMarkers, markedMode, unescapeMarkers } from "../markdown/markers.js";
import { unixLines } from "../text.js";
import { type Fields, PROMPT_FIELDS } from "./character.js";

type PromptField = (typeof PROMPT_FIELDS)[number];

// Stored in people's cards, so never translated or reworded.
const HEADINGS: Record<PromptField, string> = {
  system_prompt: "System prompt",
  description: "Description",
  personality: "Personality",
  scenario: "Scenario",
  post_history_instructions: "Post-history instructions",
  mes_example: "Example dialogue",
  first_mes: "First message",
};

const FIELD_LINE = `## (?:${Object.values(HEADINGS).join("|")})[ \\t]*$`;
const TITLE = /^\s*# +(.+)\n?/;
const HEADING_LINE = /^#.*|^.+(?=\n {0,3}[-=]+[ \t]*$)/gm;
/** The markers that every import has escaped, so that a bare one is the person's own. */
const ALWAYS_ESCAPED = /[[〔（(]\s*(?:[一二]代|[12]\s*代|v[12]|reserved2?)\s*[\]〕）)]/i;

/** Keeps a field's own headings from passing for ours, or for mode markers. */
function escapeText(text: string): string {
  return text
    .replace(new RegExp(`^\\\\*${FIELD_LINE}`, "gim"), "\\$&")
    .replace(HEADING_LINE, escapeMarkers);
}

/**
 * A stored import may have a heading such as "Ann【V1】" with no backslash, from when those brackets
 * marked nothing. While it reads just as in the character's own text, it is still no marker.
 */
export function withImportedHeadingsEscaped(
  markdown: string,
  imported: () => Fields | undefined,
): string {
  const isAmbiguous = (line: string): boolean =>
    markedMode(line) !== undefined && !ALWAYS_ESCAPED.test(line);
  const text = unixLines(markdown);
  const fields = text.match(HEADING_LINE)?.some(isAmbiguous) && imported();
  if (!fields) return text;
  const own = new Set(unescapeMarkers(markdownOf(fields)).match(HEADING_LINE));
  return text.replace(HEADING_LINE, (line) =>
    isAmbiguous(line) && own.has(unescapeMarkers(line)) ? escapeMarkers(line) : line,
  );
}

export function unescapeText(text: string): string {
  return unescapeMarkers(text.replace(new RegExp(`^\\\\(\\\\*${FIELD_LINE})`, "gim"), "$1"));
}

export function markdownOf(fields: Fields): string {
  const clean = (text: string): string => unixLines(text).replaceAll("\0", "").trim();
  const name = escapeMarkers(clean(fields.name).replace(/\s+/g, " "));
  const sections = PROMPT_FIELDS.filter((field) => clean(fields[field])).map(
    (field) => `## ${HEADINGS[field]}\n\n${escapeText(clean(fields[field]))}`,
  );
  return `${[...(name ? [`# ${name}`] : []), ...sections].join("\n\n")}\n`;
}

export function titleOf(markdown: string): string | undefined {
  const title = TITLE.exec(markdown)?.[1];
  return title && unescapeMarkers(title.trim());
}

export const withoutTitle = (markdown: string): string => markdown.replace(TITLE, "");

/** Each field is what follows its heading. Text before the first of them is description. */
export function promptFieldsOf(markdown: string): Record<PromptField, string> {
  const [opening = "", ...rest] = markdown.split(new RegExp(`^(${FIELD_LINE})`, "im"));
  const textOf = (field: PromptField): string => {
    const heading = `## ${HEADINGS[field]}`.toLowerCase();
    const bodies = rest.filter(
      (_, at) => at % 2 === 1 && rest[at - 1]?.trim().toLowerCase() === heading,
    );
    const parts = field === "description" ? [opening, ...bodies] : bodies;
    return unescapeText(parts.flatMap((part) => part.trim() || []).join("\n\n"));
  };
  const pairs = PROMPT_FIELDS.map((field) => [field, textOf(field)]);
  return Object.fromEntries(pairs);
}
