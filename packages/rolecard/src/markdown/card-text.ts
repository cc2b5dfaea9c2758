import { formatBytes } from "@mcp-cards/core/files";
import { textOf } from "../files.js";
import { refusal } from "../language.js";
import { MAX_CARD_BYTES, MAX_CARD_LINES } from "../limits.js";

/** A card file's text. Parsing costs by the line, so lines have a limit of their own. */
export function cardText(bytes: Buffer, source: string): string {
  const text = textOf(bytes, source);
  if (text.split(/\r\n?|\n/, MAX_CARD_LINES + 1).length <= MAX_CARD_LINES) return text;
  throw refusal(
    "card_too_large",
    [`${source} is over the limit of ${MAX_CARD_LINES} lines.`, "Shorten it."],
    [`${source} 超过 ${MAX_CARD_LINES} 行的上限。`, "请缩短内容。"],
  );
}

/** What to write for a card, if it is one that can be read back. */
export function cardBytes(text: string, name: string): Buffer {
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_CARD_BYTES) {
    const [size, limit] = [formatBytes(bytes.length), formatBytes(MAX_CARD_BYTES)];
    throw refusal(
      "card_too_large",
      [`The card is ${size}, over the limit of ${limit}.`, "Shorten it."],
      [`角色卡大小为 ${size}，超过上限 ${limit}。`, "请缩短内容。"],
    );
  }
  if (text.trim() === "" || text.includes("\0")) {
    throw refusal(
      "invalid_card",
      ["The card is empty, or holds a NUL character.", "Give its whole text, as Markdown."],
      ["角色卡内容为空，或含有 NUL 字符。", "请提供完整的 Markdown 文本。"],
    );
  }
  cardText(bytes, name);
  return bytes;
}
