import type { Card as DrawnCard } from "@mcp-cards/card-renderer";
import { outline } from "@mcp-cards/core/markdown";
import { franc } from "franc-min";
import { isSeq } from "yaml";
import type { Character } from "../character-cards/character.js";
import { promptFieldsOf, titleOf, withoutTitle } from "../character-cards/markdown.js";
import { stringIn } from "../json.js";
import { t } from "../language.js";
import { storedEntries } from "../lorebook/entries.js";
import type { Mode } from "../markdown/markers.js";
import { yamlMap } from "../markdown/yaml-map.js";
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
    [t("label.role"), card.name],
    [t("label.mode"), mode],
    [t("label.length"), persona.length + t("label.characters")],
    [t("label.lorebook"), entries > 0 ? String(entries) : ""],
    [t("label.creator"), stringIn(data.creator)],
    [t("label.version"), stringIn(data.character_version)],
    [t("label.notes"), stringIn(data.creator_notes)],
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

/** Front matter that is not a YAML map is shown as it was written. */
function frontMatterRows(frontMatter: string): [string, string][] {
  const source = frontMatter.replace(/^(?:---|\.\.\.) *$/gm, "").trim();
  const map = yamlMap(source);
  if (!map) return [[t("label.front_matter"), source]];
  const words = (node: unknown): string =>
    isSeq(node) ? node.items.map(String).join(", ") : String(node ?? "");
  return map.items.map(({ key, value }) => [words(key), words(value)]);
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
