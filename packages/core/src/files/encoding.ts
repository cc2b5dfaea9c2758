import { UserError } from "../errors.js";
import { lineAt } from "../text/count.js";

/** How a text file was saved, so that it can be saved the same way again. */
export interface TextEncoding {
  charset: "utf-8" | "utf-16le" | "utf-16be";
  bom: boolean;
}

export interface DecodedText {
  /** Without the byte-order mark, and with the line ends as they were. */
  text: string;
  encoding: TextEncoding;
}

/** Reads UTF-8 and UTF-16. Any other encoding is a guess, so it is refused, naming `name`. */
export function decodeText(bytes: Uint8Array, name: string): DecodedText {
  const charset = charsetOf(bytes);
  // Half an emoji does not stop a UTF-16 file from opening, but half a code unit does.
  const fatal = charset === "utf-8" || bytes.length % 2 === 1;
  let text: string;
  try {
    text = new TextDecoder(charset, { fatal, ignoreBOM: true }).decode(bytes);
  } catch {
    const marked = new TextDecoder(charset).decode(bytes);
    throw notText(name, `line ${lineAt(marked, marked.indexOf("\ufffd"))}`);
  }
  if (text.includes("\0")) throw notText(name, "it holds NUL bytes");
  return { text: text.replace(/^\ufeff+/, ""), encoding: { charset, bom: text[0] === "\ufeff" } };
}

export function encodeText(text: string, { charset, bom }: TextEncoding): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, charset === "utf-8" ? "utf8" : "utf16le");
  return charset === "utf-16be" ? bytes.swap16() : bytes;
}

/** The line end that the text's first line uses. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** Stored files may be UTF-16 with no byte-order mark, which shows as a zero in every other byte. */
function charsetOf(bytes: Uint8Array): TextEncoding["charset"] {
  const head = bytes.subarray(0, 4096);
  const zeros = head.reduce((sum, byte, at) => (byte ? sum : sum + (at % 2 ? 1 : -1)), 0);
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (!zeros || Math.abs(zeros) < 0.15 * head.length) return "utf-8";
  return zeros > 0 ? "utf-16le" : "utf-16be";
}

function notText(name: string, detail: string): UserError {
  return new UserError({
    code: "unknown_encoding",
    message: `${name} is not UTF-8 or UTF-16 text (${detail}).`,
    next: "Save it again with the encoding UTF-8.",
  });
}
