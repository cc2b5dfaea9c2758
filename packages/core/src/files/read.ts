import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats } from "node:fs";
import { errorCode, UserError } from "../errors.js";
import { type DecodedText, decodeText } from "./encoding.js";

export interface ReadOptions {
  /** A larger file is refused unread. */
  maxBytes: number;
  /** What errors call the file. Defaults to its path. */
  name?: string;
}

export const isMissing = (error: unknown): boolean =>
  errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR";

/** A size as people write it, such as "4 MiB". */
export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} bytes`;
  const [unit, size] = bytes < 2 ** 20 ? ["KiB", 2 ** 10] : ["MiB", 2 ** 20];
  return `${Math.ceil((bytes / size) * 10) / 10} ${unit}`;
}

export function requireFile(stats: Stats, name: string): void {
  if (stats.isFile()) return;
  throw new UserError({
    code: "not_a_file",
    message: `${name} is ${stats.isDirectory() ? "a folder" : "not an ordinary file"}.`,
    next: "Put a file in its place, or name another.",
  });
}

/** A file's bytes, or undefined when there is no such file. */
export function readBytes(
  path: string,
  { maxBytes, name = path }: ReadOptions,
): Buffer | undefined {
  let descriptor: number;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    descriptor = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
  try {
    const stats = fstatSync(descriptor);
    requireFile(stats, name);
    if (stats.size > maxBytes) {
      throw new UserError({
        code: "file_too_large",
        message: `${name} is ${formatBytes(stats.size)}, over the limit of ${formatBytes(maxBytes)}.`,
        next: "Make it smaller, or split it.",
      });
    }
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** A text file in any encoding that `decodeText` reads, or undefined when there is no such file. */
export function readText(path: string, options: ReadOptions): DecodedText | undefined {
  const bytes = readBytes(path, options);
  return bytes && decodeText(bytes, options.name ?? path);
}
