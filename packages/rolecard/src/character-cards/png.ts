import { crc32, deflateSync, inflateSync } from "node:zlib";
import { formatBytes } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import { refusal, t } from "../language.js";
import { MAX_JSON_BYTES } from "../limits.js";
import { stringifyExactly } from "./long-integers.js";

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
const MAX_CHUNKS = 200_000;
const MAX_BASE64_BYTES = Math.ceil(MAX_JSON_BYTES / 3) * 4;

/** In order of preference. */
const KEYWORDS = ["ccv3", "chara"] as const;
type Keyword = (typeof KEYWORDS)[number];

interface Chunk {
  type: string;
  data: Buffer;
  whole: Buffer;
}

export const isPng = (bytes: Buffer): boolean =>
  bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE);

function chunksOf(png: Buffer, source: string): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE.length; chunks.at(-1)?.type !== "IEND"; ) {
    const end = at + FRAME_BYTES + (at + 4 <= png.length ? png.readUInt32BE(at) : 0);
    if (end > png.length) throw refusal("damaged_picture", source, t("png.truncated"));
    if (chunks.length === MAX_CHUNKS) {
      throw refusal("damaged_picture", source, t("png.too_many_chunks", MAX_CHUNKS));
    }
    const whole = png.subarray(at, end);
    chunks.push({ type: whole.toString("latin1", 4, 8), data: whole.subarray(8, -4), whole });
    at = end;
  }
  return chunks;
}

function keywordOf({ type, data }: Chunk): Keyword | undefined {
  if (!["tEXt", "zTXt", "iTXt"].includes(type)) return undefined;
  const start = data.toString("latin1", 0, 6).toLowerCase();
  return KEYWORDS.find((keyword) => start.startsWith(`${keyword}\0`));
}

/** The JSON of the card in a picture, or undefined when it has none. */
export function cardInPng(png: Buffer, source: string): Buffer | undefined {
  const chunks = chunksOf(png, source);
  // A program that forgets to remove the old chunk adds the new one after it.
  const [chunk] = KEYWORDS.flatMap(
    (keyword) => chunks.findLast((one) => keywordOf(one) === keyword) ?? [],
  );
  if (!chunk) return undefined;
  if (crc32(chunk.whole.subarray(4, -4)) !== chunk.whole.readUInt32BE(chunk.whole.length - 4)) {
    throw refusal("damaged_picture", source, t("png.bad_checksum"));
  }
  let text: Buffer | undefined;
  try {
    text = textIn(chunk);
  } catch (error) {
    if (errorCode(error) !== "ERR_BUFFER_TOO_LARGE") {
      throw refusal("damaged_picture", source, t("png.bad_compression"));
    }
  }
  if (!text || text.length > MAX_BASE64_BYTES) {
    throw refusal("file_too_large.png_card", source, formatBytes(MAX_JSON_BYTES));
  }
  return text[0] === "{".charCodeAt(0) ? text : Buffer.from(text.toString("latin1"), "base64");
}

function textIn({ type, data }: Chunk): Buffer {
  const inflate = (bytes: Buffer): Buffer =>
    inflateSync(bytes, { maxOutputLength: MAX_BASE64_BYTES });
  const rest = data.subarray(data.indexOf(0) + 1);
  if (type === "tEXt") return rest;
  if (type === "zTXt") return inflate(rest.subarray(1));
  // iTXt: whether it is compressed, how, a language and a translated keyword, then the text.
  const text = rest.subarray(rest.indexOf(0, rest.indexOf(0, 2) + 1) + 1);
  return rest[0] ? inflate(text) : text;
}

/** The picture with `cards` in place of any that it had. */
export function pngWithCards(
  png: Buffer,
  cards: Partial<Record<Keyword, object>>,
  source: string,
): Buffer {
  const kept = chunksOf(png, source).filter((chunk) => !keywordOf(chunk));
  const added = Object.entries(cards).map(([keyword, card]) => {
    const base64 = Buffer.from(stringifyExactly(card)).toString("base64");
    return chunkOf("tEXt", Buffer.from(`${keyword}\0${base64}`));
  });
  return Buffer.concat([SIGNATURE, ...kept.map(({ whole }) => whole).toSpliced(-1, 0, ...added)]);
}

/** A plain grey portrait, for a character that has none. */
export function blankPng(): Buffer {
  const [width, height, grey] = [400, 600, 0x88];
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  header.writeUInt8(8, 8);
  // Each row starts with a zero, for "not filtered".
  const row = Buffer.alloc(width + 1, grey).fill(0, 0, 1);
  const pixels = deflateSync(Buffer.alloc(row.length * height, row));
  const end = chunkOf("IEND", Buffer.alloc(0));
  return Buffer.concat([SIGNATURE, chunkOf("IHDR", header), chunkOf("IDAT", pixels), end]);
}

function chunkOf(type: string, data: Buffer): Buffer {
  const chunk = Buffer.alloc(FRAME_BYTES + data.length);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4, "latin1");
  data.copy(chunk, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}
