import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { zipSync } from "fflate";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { quoted, refusal } from "../language.js";
import {
  MAX_ARCHIVE_ENTRIES,
  MAX_ASSET_BYTES,
  MAX_JSON_BYTES,
  MAX_UNPACKED_BYTES,
} from "../limits.js";

export const CARD_ENTRY = "card.json";

const END_RECORD = Buffer.from("PK\x05\x06", "latin1");
const END_RECORD_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;

/** Where the ZIP in `bytes` starts. Some apps put a picture in front of it. */
function zipStart(bytes: Buffer): number | undefined {
  const end = bytes.lastIndexOf(END_RECORD, bytes.length - END_RECORD_BYTES);
  if (end < 0 || end + END_RECORD_BYTES > bytes.length) return undefined;
  if (end < bytes.length - END_RECORD_BYTES - MAX_COMMENT_BYTES) return undefined;
  const start = end - bytes.readUInt32LE(end + 12) - bytes.readUInt32LE(end + 16);
  return start > 0 && bytes.toString("latin1", start, start + 2) === "PK" ? start : 0;
}

export const isZip = (bytes: Buffer): boolean =>
  bytes.toString("latin1", 0, 4) === "PK\x03\x04" || zipStart(bytes) !== undefined;

/** An archive's files, by path. They stay in memory: nothing is ever unpacked to disk. */
export async function unpack(bytes: Buffer, source: string): Promise<Map<string, Buffer>> {
  try {
    const zip = await yauzl.fromBufferPromise(bytes.subarray(zipStart(bytes)));
    const files = new Map<string, Buffer>();
    for (const entry of await checkedEntries(zip, source)) {
      // The stream fails as soon as it passes the size that the entry declared.
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
      files.set(entry.fileName, content);
    }
    return files;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = quoted((error as Error).message);
    throw refusal("damaged_archive", source, cause);
  }
}

async function checkedEntries(zip: ZipFile, source: string): Promise<Entry[]> {
  if (zip.entryCount > MAX_ARCHIVE_ENTRIES)
    throw refusal("archive_too_large", source, `${MAX_ARCHIVE_ENTRIES} files`);
  const entries: Entry[] = [];
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    const { fileName, uncompressedSize } = entry;
    if (entry.isEncrypted()) throw new Error(`${fileName} is encrypted`);
    const limit = fileName === CARD_ENTRY ? MAX_JSON_BYTES : MAX_ASSET_BYTES;
    if (uncompressedSize > limit)
      throw refusal("archive_too_large", `${source}: ${quoted(fileName)}`, formatBytes(limit));
    total += uncompressedSize;
    if (total > MAX_UNPACKED_BYTES)
      throw refusal("archive_too_large", source, formatBytes(MAX_UNPACKED_BYTES));
    if (!fileName.endsWith("/")) entries.push(entry);
  }
  return entries;
}

export function pack(files: ReadonlyMap<string, Buffer>): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(files)));
}
