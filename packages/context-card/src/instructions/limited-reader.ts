import { statSync } from "node:fs";
import { UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import type { ProjectFile } from "../project/files.js";
import {
  type Instructions,
  MAX_INSTRUCTIONS_BYTES,
  type Parsed,
  readInstructions,
} from "./document.js";

const MAX_TOTAL_BYTES = 2 * MAX_INSTRUCTIONS_BYTES;

/** Reads the files of one reply: each once, and only so much in all. */
export function limitedReader(): (
  file: ProjectFile,
  open?: typeof readInstructions,
) => Instructions | undefined {
  const read = new Map<string, Parsed | Error | undefined>();
  let left = MAX_TOTAL_BYTES;
  const first = (file: ProjectFile, open: typeof readInstructions): Parsed | Error | undefined => {
    const size = statSync(file.path, { throwIfNoEntry: false })?.size ?? 0;
    // A file over its own limit is refused unread, in words that say so.
    if (size <= MAX_INSTRUCTIONS_BYTES) {
      if (size > left) return overTotal(file.name);
      left -= size;
    }
    try {
      return open(file)?.parsed;
    } catch (error) {
      return error as Error;
    }
  };
  return (file, open = readInstructions) => {
    if (!read.has(file.path)) read.set(file.path, first(file, open));
    const parsed = read.get(file.path);
    if (parsed instanceof Error) throw parsed;
    return parsed && { ...file, parsed };
  };
}

export const OVER_TOTAL = "instructions_too_large";

const overTotal = (name: string): UserError =>
  new UserError({
    code: OVER_TOTAL,
    message: `With ${name}, instruction files pass their limit of ${formatBytes(MAX_TOTAL_BYTES)} in all.`,
    next: "Shorten them, or import fewer.",
  });
