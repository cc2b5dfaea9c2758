import { formatBytes } from "@mcp-cards/core/files";
import { textOf } from "../files.js";
import { refusal } from "../language.js";
import { MAX_CARD_BYTES, MAX_CARD_LINES } from "../limits.js";

/** A card file's text. Parsing costs by the line, so lines have a limit of their own. */
export function cardText(bytes: Buffer, source: string): string {
  const text = textOf(bytes, source);
  if (text.split(/\r\n?|\n/, MAX_CARD_LINES + 1).length <= MAX_CARD_LINES) return text;
  throw refusal("card_too_large.lines", source, MAX_CARD_LINES);
}

/** What to write for a card, if it is one that can be read back. */
export function cardBytes(text: string, name: string): Buffer {
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_CARD_BYTES) {
    const [size, limit] = [formatBytes(bytes.length), formatBytes(MAX_CARD_BYTES)];
    throw refusal("card_too_large.bytes", size, limit);
  }
  if (text.trim() === "" || text.includes("\0")) throw refusal("invalid_card.empty");
  cardText(bytes, name);
  return bytes;
}
