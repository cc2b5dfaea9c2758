import { isUtf8 } from "node:buffer";
import { decodeText, encodeText } from "@mcp-cards/core/files";

export interface SavedForm {
  /** UTF-8 with LF or CRLF line ends. A UTF-8 byte-order mark stays in. */
  bytes: Buffer;
  /** Turns such bytes back into the encoding and line ends that the file had. */
  restore(bytes: Buffer): Buffer;
}

/** Most files are worked on as they are, without the cost of decoding them. */
export function savedForm(saved: Buffer, name: string): SavedForm {
  const endsLinesWithCr = saved.indexOf("\n") < 0 && saved.includes("\r");
  if (isUtf8(saved) && !saved.includes(0) && !endsLinesWithCr)
    return { bytes: saved, restore: (bytes) => bytes };
  const { text, encoding } = decodeText(saved, name);
  const lineEnd = text.includes("\r") && !text.includes("\n") ? "\r" : "\n";
  return {
    bytes: Buffer.from(text.replaceAll(lineEnd, "\n")),
    restore: (bytes) => encodeText(bytes.toString().replaceAll("\n", lineEnd), encoding),
  };
}
