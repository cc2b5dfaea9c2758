import { type Dirent, mkdirSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { decodeText, withFileLock } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import { refusal } from "./language.js";

/** Write options for a file that only its owner may read. */
export const PRIVATE = { mode: 0o600 };

/** A folder's entries, or none if there is no such folder. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    throw error;
  }
}

/** `withFileLock`, making the folder first. */
export const locked: typeof withFileLock = (path, work, options) => {
  mkdirSync(dirname(path), { recursive: true });
  return withFileLock(path, work, options);
};

export function textOf(bytes: Uint8Array, name: string): string {
  try {
    return decodeText(bytes, name).text;
  } catch (error) {
    if (errorCode(error) !== "unknown_encoding") throw error;
    throw refusal("unknown_encoding", (error as Error).message, name);
  }
}
