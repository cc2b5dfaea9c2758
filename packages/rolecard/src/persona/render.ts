import { cutText } from "@mcp-cards/core";
import type { Character } from "../character-cards/character.js";
import {
  promptFieldsOf,
  titleOf,
  unescapeText,
  withoutTitle,
} from "../character-cards/markdown.js";
import { quoted, t } from "../language.js";
import { activate, fitBudget } from "../lorebook/activate.js";
import { type LoreEntry, lorebookOf } from "../lorebook/entries.js";
import { type Expand, macroExpander } from "../macros/macros.js";
import { keptText } from "../markdown/filter.js";
import { type Mode, unescapeMarkers } from "../markdown/markers.js";
import type { Card } from "../roles/library.js";
import { collapseBlankLines, unixLines } from "../text.js";
import { FIXED_FRAME, frameFor } from "./frame.js";
import { omissionNotices } from "./omissions.js";

export interface RenderOptions {
  mode: Mode;
  maxChars: number;
  user?: string;
  recent?: readonly string[];
  /** How often the character has spoken. */
  replies?: number;
  /** Whether a person reads the block, and not a program that expects its fixed words. */
  forPerson?: boolean;
}

export interface Rendered {
  /** Empty when the mode keeps nothing. */
  text: string;
  truncated: boolean;
  notices: string[];
}

/** rolecard-mcp leaves this much room for the mark, and its callers may count on the length. */
const TRUNCATION_ROOM = 12;
const GAP = "\n\n";

/** What a mode keeps of a card, with its macros expanded. */
export function personaOf(
  card: Card,
  character: Character | undefined,
  { mode, user, recent }: Pick<RenderOptions, "mode" | "user" | "recent">,
): { persona: string; expand: Expand } {
  const char = character?.nickname || (character && titleOf(card.content)) || card.name;
  const kept = keptText(card.sections, mode);
  const fields = character && { name: char, ...promptFieldsOf(withoutTitle(kept)) };
  const expand = macroExpander({ char, user: user || "User", fields, lastMessage: recent?.at(-1) });
  if (character)
    return { persona: collapseBlankLines(expand(unescapeText(withNote(kept, character)))), expand };
  // In a card written by hand, `<user>` may be a plain tag. It is a macro only if a name is given.
  const text = kept.replace(/^#.*/gm, unescapeMarkers);
  return { persona: collapseBlankLines(user ? expand(text) : text), expand };
}

/** Inserts the Character's Note before the examples and greeting, so that they are truncated first. */
function withNote(text: string, { note }: Character): string {
  if (!note) return text;
  const at = text.search(/^## (?:Example dialogue|First message)$|$(?![\s\S])/m);
  return `${text.slice(0, at)}\n\n## Character's note\n\n${unixLines(note)}\n\n${text.slice(at)}`;
}

/** The persona block: filtered by mode first, and cut to `maxChars` second. */
export function renderPersona(
  card: Card,
  character: Character | undefined,
  { mode, maxChars, user, recent = [], replies, forPerson }: RenderOptions,
): Rendered {
  const { persona, expand } = personaOf(card, character, { mode, user, recent });
  const notices = omissionNotices(card, mode);
  if (persona === "") return { text: "", truncated: false, notices };
  const { header, truncationMark } = forPerson ? frameFor(persona) : FIXED_FRAME;

  const book = lorebookOf(character?.data.character_book);
  const { fired, skippedKeys } = activate(book, recent, expand, replies);
  const spare = maxChars - header.length - persona.length;
  // Lore never causes truncation. If the persona is too long anyway, lore leads, in a third of the room.
  const room = spare >= 0 ? spare : (maxChars - header.length - TRUNCATION_ROOM) / 3;
  const lore = fitBudget(fired, room, (content) => content.length + GAP.length);
  lore.sort((one, other) => one.order - other.order);
  const leads = (entry: LoreEntry): boolean => entry.beforeCharacter || spare < 0;
  const parts = [...lore.filter(leads), { content: persona }, ...lore.filter((one) => !leads(one))];
  const whole = header + parts.map(({ content }) => content).join(GAP);

  const leftOut = fired.length - lore.length;
  const [skipped] = skippedKeys;
  if (leftOut > 0) notices.push(t("lore.left_out", leftOut));
  if (skipped) notices.push(t("lore.skipped_keys", skippedKeys.length, quoted(skipped)));
  if (book.invalidSettings[0]) notices.push(t("lore.invalid_settings", book.invalidSettings));
  const truncated = whole.length > maxChars || leftOut > 0;
  return { text: truncate(whole, maxChars, truncationMark), truncated, notices };
}

function truncate(text: string, maxChars: number, mark: string): string {
  if (text.length <= maxChars) return text;
  return maxChars < mark.length ? "…" : cutText(text, maxChars - TRUNCATION_ROOM) + mark;
}
