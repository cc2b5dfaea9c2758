// Reads and writes a memory file, keeping its encoding and line ends.
import { isUtf8 } from "node:buffer";
import { decodeText, encodeText, readBytes, writeFileAtomic } from "@mcp-cards/core/files";
import { assertUnchanged } from "../../project/concurrent-save.js";
import type { ProjectFile } from "../../project/files.js";

export const MAX_FILE_BYTES = 64 * 2 ** 20;

export interface DiskFile {
  /** What is on disk. Undefined if there is no file. */
  saved: Buffer | undefined;
  /** The same in UTF-8, with LF or CRLF line ends. A UTF-8 byte-order mark stays in. */
  bytes: Buffer;
  /** Turns such bytes back into the encoding and line ends that the file had. */
  encode(bytes: Buffer): Buffer;
}

const bytesOf = ({ path, name }: ProjectFile): Buffer | undefined =>
  readBytes(path, { maxBytes: MAX_FILE_BYTES, name });

const areSame = (one: Buffer | undefined, other: Buffer | undefined): boolean =>
  one && other ? one.equals(other) : one === other;

/** Returns `previous` itself while the file is unchanged. */
export function readDiskFile(file: ProjectFile, previous?: DiskFile): DiskFile {
  const saved = bytesOf(file);
  if (previous && areSame(saved, previous.saved)) return previous;
  const bytes = saved ?? Buffer.alloc(0);
  const endsLinesWithCr = !bytes.includes("\n") && bytes.includes("\r");
  if (isUtf8(bytes) && !bytes.includes(0) && !endsLinesWithCr)
    return { saved, bytes, encode: (same) => same };
  const { text, encoding } = decodeText(bytes, file.name);
  const lineEnd = text.includes("\r") && !text.includes("\n") ? "\r" : "\n";
  return {
    saved,
    bytes: Buffer.from(text.replaceAll(lineEnd, "\n")),
    encode: (edited) => encodeText(edited.toString().replaceAll("\n", lineEnd), encoding),
  };
}

/** Replaces the file that was read as `before`, unless another program has saved it since. */
export const writeDiskFile = (
  file: ProjectFile,
  before: DiskFile,
  content: Buffer,
  mode?: number,
): Promise<void> =>
  writeFileAtomic(file.path, content, {
    mode,
    beforeReplace: () => assertUnchanged(file, () => areSame(bytesOf(file), before.saved)),
  });
