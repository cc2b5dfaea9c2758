import type { Card as DrawnCard } from "@mcp-cards/card-renderer";
import { occursOver } from "@mcp-cards/core";
import { outline } from "@mcp-cards/core/markdown";
import { franc } from "franc-min";
import { isMap, isSeq, parseDocument } from "yaml";
import type { Character } from "../character-cards/character.js";
import { promptFieldsOf, titleOf, withoutTitle } from "../character-cards/markdown.js";
import { stringIn } from "../json.js";
import { say } from "../language.js";
import { storedEntries } from "../lorebook/entries.js";
import type { Mode } from "../markdown/markers.js";
import type { Card } from "../roles/library.js";
import { personaOf } from "./render.js";

/** A role as card-renderer draws it. */
export function cardModelOf(card: Card, character: Character | undefined, mode: Mode): DrawnCard {
  const { persona } = personaOf(card, character, { mode });
  const { contentStart } = outline(persona);
  const content = persona.slice(contentStart);
  const body = withoutTitle(content).trim();
  const fields = promptFieldsOf(body);
  const data = character?.data ?? {};
  const name = titleOf(content) ?? card.name;
  const entries = storedEntries(data.character_book).length;
  const details: [label: string, value: string][] = [
    [say("Role", "角色"), card.name],
    [say("Mode", "模式"), mode],
    [say("Length", "长度"), persona.length + say(" characters", " 个字符")],
    [say("Lorebook entries", "世界书条目"), entries > 0 ? String(entries) : ""],
    [say("Creator", "作者"), stringIn(data.creator)],
    [say("Version", "版本"), stringIn(data.character_version)],
    [say("Creator's notes", "作者备注"), stringIn(data.creator_notes)],
    ...frontMatterRows(persona.slice(0, contentStart)),
  ];
  return {
    name,
    title: character?.nickname || undefined,
    description: firstParagraph(fields.description) ?? firstParagraph(fields.personality),
    markdown: true,
    lang: languageOf(Object.values(fields).join("\n")),
    chips: Array.isArray(data.tags) ? data.tags.map(stringIn).filter(Boolean) : [],
    details: details.filter(([, value]) => value).map(([label, value]) => ({ label, value })),
    context: { documents: [{ source: `${card.name}.md`, markdown: body }] },
  };
}

function firstParagraph(markdown: string): string | undefined {
  return markdown
    .replace(/^#.*$|^[-*_]{3,} *$|^<!--.*--> *$/gm, "")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.trim())
    .find(Boolean);
}

const MAX_NESTING = 200;

/** Front matter that is not a YAML map is shown as it was written. */
function frontMatterRows(frontMatter: string): [string, string][] {
  const source = frontMatter.replace(/^(?:---|\.\.\.) *$/gm, "").trim();
  const asWritten: [string, string][] = [[say("Front matter", "元数据"), source]];
  // The YAML parser recurses for each of these, and could overflow the stack.
  if (occursOver(source, /[[{]|[?:-]\s/, MAX_NESTING)) return asWritten;
  const { contents, errors } = parseDocument(source, { schema: "failsafe", uniqueKeys: false });
  if (errors.length > 0 || !isMap(contents)) return asWritten;
  const words = (node: unknown): string =>
    isSeq(node) ? node.items.map(String).join(", ") : String(node ?? "");
  return contents.items.map(({ key, value }) => [words(key), words(value)]);
}

/** The Latin-script languages that are told apart. More would make short texts misjudged. */
const LATIN = ["eng", "spa", "por", "fra", "deu", "ita", "nld", "pol", "tur", "vie", "ind"];
const SHORTEST_LATIN = 60;

/** Undefined for a text that is too short to tell. */
function languageOf(text: string): string | undefined {
  const sample = text.slice(0, 4000);
  const count = (letters: RegExp): number => sample.match(letters)?.length ?? 0;
  // Prompts in other scripts are full of English terms, which take more letters to a word.
  const isLatin = count(/\p{sc=Latin}/gu) > 3 * count(/[^\P{L}\p{sc=Latin}]/gu);
  const code = isLatin
    ? franc(sample, { only: LATIN, minLength: SHORTEST_LATIN })
    : franc(sample.replace(/\p{sc=Latin}/gu, ""), { minLength: 1 });
  return code === "und" ? undefined : new Intl.Locale(code).language;
}
