// Texts' vectors on disk, outside the project. The cache holds no text, and may be deleted.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { writeFileAtomic } from "@mcp-cards/core/files";
import envPaths from "env-paths";
import { MODEL_NAME } from "../model-location.js";

export const DIMENSIONS = 512;
const BYTES_FOR_EACH = 8 + 4 + DIMENSIONS;
const UNUSED_MS = 30 * 24 * 3600 * 1000;

/** A file is these three, one after another. */
export interface Vectors {
  keys: Float64Array;
  /** 0 for a text that the model cannot read. */
  scales: Float32Array;
  bytes: Int8Array;
}

/** A 52-bit hash. Two texts with one key would only rank alike, so it need not be a secure one. */
export function keyOf(text: string): number {
  let [high, low] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ code, 0x2c1b3c6d);
  }
  return (high >>> 0) * 2 ** 20 + (low >>> 12);
}

const folder = (): string => join(envPaths("mcp-cards", { suffix: "" }).cache, "vectors");

/**
 * A list's file is named for its least key. That seldom changes when the list does, and every clone
 * and worktree of a project finds the same file.
 */
export const cachePath = (keys: readonly number[]): string =>
  join(folder(), `${MODEL_NAME}-${keys.reduce((one, other) => Math.min(one, other)).toString(36)}`);

export function readVectors(path: string): Vectors | undefined {
  try {
    const file = readFileSync(path);
    const count = file.length / BYTES_FOR_EACH;
    if (!Number.isInteger(count)) return undefined;
    const { buffer, byteOffset } = file;
    utimesSync(path, new Date(), new Date());
    return {
      keys: new Float64Array(buffer, byteOffset, count),
      scales: new Float32Array(buffer, byteOffset + 8 * count, count),
      bytes: new Int8Array(buffer, byteOffset + 12 * count, DIMENSIONS * count),
    };
  } catch {
    return undefined;
  }
}

/** Also removes the file that this one replaces, and those that no search has used for a month. */
export async function writeVectors(path: string, vectors: Vectors, replaced = path): Promise<void> {
  const parts = [vectors.keys, vectors.scales, vectors.bytes].map((part) =>
    Buffer.from(part.buffer, part.byteOffset, part.byteLength),
  );
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, Buffer.concat(parts), { mode: 0o600 });
  for (const other of readdirSync(folder()).map((name) => join(folder(), name))) {
    const used = statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (other !== path && (other === replaced || used < Date.now() - UNUSED_MS))
      rmSync(other, { force: true });
  }
}
