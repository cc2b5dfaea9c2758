import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats } from "node:fs";
import { errorCode, UsageError, UserError } from "../errors.js";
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

/** The error for a file that a person named on a command line, and that is not there. */
export const fileNotFound = (path: string): UsageError =>
  new UsageError({
    code: "file_not_found",
    message: `${path} does not exist.`,
    next: "Check the path.",
  });

const tooLarge = (subject: string, maxBytes: number): UserError =>
  new UserError({
    code: "file_too_large",
    message: `${subject} over the limit of ${formatBytes(maxBytes)}.`,
    next: "Make it smaller, or split it.",
  });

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
    if (stats.size > maxBytes) throw tooLarge(`${name} is ${formatBytes(stats.size)},`, maxBytes);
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

/** All of standard input, as `readText` would read it from a file. */
export async function readStdin({
  maxBytes,
  name = "Standard input",
}: ReadOptions): Promise<DecodedText> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(`${name} is`, maxBytes);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), name);
}
