import { isUtf8 } from "node:buffer";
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

const CHARSET_OF_MARK: Record<string, TextEncoding["charset"]> = {
  fffe: "utf-16le",
  feff: "utf-16be",
};

/** Reads UTF-8, or UTF-16 with its byte-order mark. Anything else is refused, naming `name`. */
export function decodeText(bytes: Uint8Array, name: string): DecodedText {
  const charset = CHARSET_OF_MARK[Buffer.from(bytes.subarray(0, 2)).toString("hex")] ?? "utf-8";
  const text = new TextDecoder(charset, { ignoreBOM: true }).decode(bytes);
  const lineOf = (character: string): string => `line ${lineAt(text, text.indexOf(character))}`;
  if (text.includes("\0")) {
    throw notText(name, `${lineOf("\0")} holds NUL bytes: UTF-16 needs its byte-order mark`);
  }
  // Half an emoji does not stop a UTF-16 file from opening, but half a code unit does.
  const isWhole = charset === "utf-8" ? isUtf8(bytes) : bytes.length % 2 === 0;
  if (!isWhole) throw notText(name, lineOf("\ufffd"));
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

function notText(name: string, detail: string): UserError {
  return new UserError({
    code: "unknown_encoding",
    message: `${name} is not UTF-8 or UTF-16 text (${detail}).`,
    next: "Save it again with the encoding UTF-8.",
  });
}
