import type { Card as DrawnCard } from "@mcp-cards/card-renderer";
import type { Character } from "../character-cards/character.js";
import { promptFieldsOf, titleOf, withoutTitle } from "../character-cards/markdown.js";
import { stringIn } from "../json.js";
import { say } from "../language.js";
import { storedEntries } from "../lorebook/entries.js";
import type { Card } from "../roles/library.js";
import type { Mode } from "./markers.js";
import { personaOf } from "./render.js";

/** A role as card-renderer draws it. */
export function portraitOf(card: Card, character: Character | undefined, mode: Mode): DrawnCard {
  const { persona } = personaOf(card, character, { mode });
  const body = withoutTitle(persona).trim();
  const { description, personality } = promptFieldsOf(body);
  const data = character?.data ?? {};
  const name = titleOf(persona) ?? card.name;
  const entries = storedEntries(data.character_book).length;
  const details: [label: string, value: string][] = [
    [say("Role", "角色"), card.name],
    [say("Mode", "模式"), mode],
    [say("Length", "长度"), persona.length + say(" characters", " 个字符")],
    [say("Lorebook entries", "世界书条目"), entries > 0 ? String(entries) : ""],
    [say("Creator", "作者"), stringIn(data.creator)],
    [say("Version", "版本"), stringIn(data.character_version)],
    [say("Creator's notes", "作者备注"), stringIn(data.creator_notes)],
  ];
  return {
    name,
    title: character?.nickname || undefined,
    description: firstParagraph(description) ?? firstParagraph(personality),
    chips: Array.isArray(data.tags) ? data.tags.map(stringIn).filter(Boolean) : [],
    details: details.filter(([, value]) => value).map(([label, value]) => ({ label, value })),
    context: { documents: [{ source: `${card.name}.md`, markdown: body }] },
  };
}

function firstParagraph(markdown: string): string | undefined {
  return markdown
    .replace(/^#.*$/gm, "")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.trim())
    .find(Boolean);
}
