import { isUtf8 } from "node:buffer";
import { UserError } from "../errors.js";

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

const SNIFFED_BYTES = 4096;

/** Reads UTF-8 and UTF-16. Any other encoding is a guess, so it is refused, naming `name`. */
export function decodeText(content: Uint8Array, name: string): DecodedText {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const charset = charsetOf(bytes);
  if (charset === "utf-8" ? !isUtf8(bytes) : bytes.length % 2 === 1) {
    throw notText(name, charset === "utf-8" ? ` (line ${firstBadLine(bytes)})` : "");
  }
  const ordered = charset === "utf-16be" ? Buffer.from(bytes).swap16() : bytes;
  const text = ordered.toString(charset === "utf-8" ? "utf8" : "utf16le");
  if (text.includes("\0")) throw notText(name, " (it holds NUL bytes)");
  const bom = text.startsWith("\ufeff");
  return { text: bom ? text.replace(/^\ufeff+/, "") : text, encoding: { charset, bom } };
}

export function encodeText(text: string, { charset, bom }: TextEncoding): Buffer {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, charset === "utf-8" ? "utf8" : "utf16le");
  return charset === "utf-16be" ? bytes.swap16() : bytes;
}

/** The line end that the text's first line uses. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

function charsetOf(bytes: Buffer): TextEncoding["charset"] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark, UTF-16 shows as zeros in every other byte of its ASCII characters.
  const head = bytes.subarray(0, SNIFFED_BYTES);
  if (!head.includes(0)) return "utf-8";
  const zerosAt = (parity: number): number =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const lead = (zerosAt(1) - zerosAt(0)) / (head.length / 2);
  if (Math.abs(lead) < 0.3) return "utf-8";
  return lead > 0 ? "utf-16le" : "utf-16be";
}

function firstBadLine(bytes: Buffer): number {
  for (let line = 1, start = 0; ; line++) {
    const end = bytes.indexOf(0x0a, start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}

function notText(name: string, detail: string): UserError {
  return new UserError({
    code: "unknown_encoding",
    message: `${name} is not UTF-8 or UTF-16 text${detail}.`,
    next: "Save it again with the encoding UTF-8.",
  });
}
