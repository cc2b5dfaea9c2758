import { cutText } from "@mcp-cards/core";
import type { Character } from "../character-cards/character.js";
import { titleOf, unescapeText } from "../character-cards/markdown.js";
import { quoted, say } from "../language.js";
import { activate, within } from "../lorebook/activate.js";
import { type LoreEntry, lorebookOf } from "../lorebook/entries.js";
import type { Card } from "../roles/library.js";
import { keptText, tidy } from "./filter.js";
import { type Expand, macroExpander } from "./macros.js";
import type { Mode } from "./markers.js";

export interface RenderOptions {
  mode: Mode;
  maxChars: number;
  user?: string;
  recent?: readonly string[];
}

export interface Rendered {
  /** Empty when the mode keeps nothing. */
  text: string;
  truncated: boolean;
  notices: string[];
}

const HEADER = "【人格】\n";
const CUT_MARK = "\n…（已截断）";
/** rolecard-mcp leaves this much room for the mark, and its callers may count on the length. */
const CUT_ROOM = 12;
const GAP = "\n\n";

/** What a mode keeps of a card, with its macros expanded. */
export function personaOf(
  card: Card,
  character: Character | undefined,
  { mode, user }: Pick<RenderOptions, "mode" | "user">,
): { persona: string; expand: Expand } {
  const char = character?.nickname || (character && titleOf(card.content)) || card.name;
  const expand = macroExpander({ char, user: user || "User" });
  const kept = keptText(card.sections, mode);
  // In a card written by hand, `<user>` may be a plain tag. It is a macro only if a name is given.
  const persona = tidy(character ? expand(unescapeText(kept)) : user ? expand(kept) : kept);
  return { persona, expand };
}

/** The persona block: filtered by mode first, and cut to `maxChars` second. */
export function renderPersona(
  card: Card,
  character: Character | undefined,
  { mode, maxChars, user, recent = [] }: RenderOptions,
): Rendered {
  const { persona, expand } = personaOf(card, character, { mode, user });
  if (persona === "") return { text: "", truncated: false, notices: [] };

  const book = lorebookOf(character?.data.character_book);
  const { fired, skippedKeys } = activate(book, recent, expand);
  const spare = maxChars - HEADER.length - persona.length;
  // Lore never causes a cut. If the persona is cut anyway, lore goes first, in a third of the room.
  const room = spare >= 0 ? spare : (maxChars - HEADER.length - CUT_ROOM) / 3;
  const lore = within(fired, room, (content) => content.length + GAP.length);
  lore.sort((one, other) => one.order - other.order);
  const leads = (entry: LoreEntry): boolean => entry.beforeCharacter || spare < 0;
  const parts = [...lore.filter(leads), { content: persona }, ...lore.filter((one) => !leads(one))];
  const whole = HEADER + parts.map(({ content }) => content).join(GAP);

  const leftOut = fired.length - lore.length;
  return {
    text: truncate(whole, maxChars),
    truncated: whole.length > maxChars || leftOut > 0,
    notices: loreNotices(leftOut, skippedKeys, book.unclear),
  };
}

function truncate(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return maxChars < CUT_MARK.length ? "…" : cutText(text, maxChars - CUT_ROOM) + CUT_MARK;
}

function loreNotices(leftOut: number, skippedKeys: string[], unclear: string[]): string[] {
  const notices: string[] = [];
  if (leftOut > 0) {
    notices.push(
      say(
        `Lorebook entries that did not fit: ${leftOut}. A larger maxChars includes them.`,
        `有 ${leftOut} 个世界书条目放不下。调大 maxChars 即可包含。`,
      ),
    );
  }
  const [first] = skippedKeys;
  if (first) {
    notices.push(
      say(
        `Lorebook keys skipped as invalid or too slow: ${skippedKeys.length}, such as ${quoted(first)}.`,
        `有 ${skippedKeys.length} 个世界书关键词因无效或过慢被跳过，例如 ${quoted(first)}。`,
      ),
    );
  }
  if (unclear.length > 0) {
    notices.push(
      say(
        `Lorebook settings that could not be understood: ${unclear.join(", ")}. In the card's JSON, make each true, false or a number. An entry that is not clearly enabled is left out.`,
        `无法理解的世界书设置：${unclear.join("、")}。请在角色卡的 JSON 中改为 true、false 或数字。未明确启用的条目不会使用。`,
      ),
    );
  }
  return notices;
}
