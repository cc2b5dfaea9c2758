import { statSync } from "node:fs";
import { UserError } from "@mcp-cards/core";
import { formatBytes } from "@mcp-cards/core/files";
import { getOrInsert } from "../collections.js";
import type { ProjectFile } from "../project/files.js";
import {
  type Instructions,
  MAX_INSTRUCTIONS_BYTES,
  type ParsedMarkdown,
  readInstructions,
} from "./document.js";

const MAX_TOTAL_BYTES = 2 * MAX_INSTRUCTIONS_BYTES;

/** A reader for one reply, which reads each file once and limits their total size. */
export function limitedReader(): (
  file: ProjectFile,
  open?: typeof readInstructions,
) => Instructions | undefined {
  const read = new Map<string, ParsedMarkdown | Error | undefined>();
  let left = MAX_TOTAL_BYTES;
  const first = (
    file: ProjectFile,
    open: typeof readInstructions,
  ): ParsedMarkdown | Error | undefined => {
    const size = statSync(file.path, { throwIfNoEntry: false })?.size ?? 0;
    // A larger file gets the more exact error of the per-file limit.
    if (size <= MAX_INSTRUCTIONS_BYTES) {
      if (size > left) return totalLimitError(file.name);
      left -= size;
    }
    try {
      return open(file)?.parsed;
    } catch (error) {
      return error as Error;
    }
  };
  return (file, open = readInstructions) => {
    const parsed = getOrInsert(read, file.path, () => first(file, open));
    if (parsed instanceof Error) throw parsed;
    return parsed && { ...file, parsed };
  };
}

export const TOTAL_LIMIT_CODE = "instructions_too_large";

const totalLimitError = (name: string): UserError =>
  new UserError({
    code: TOTAL_LIMIT_CODE,
    message: `With ${name}, instruction files pass their limit of ${formatBytes(MAX_TOTAL_BYTES)} in all.`,
    next: "Shorten them, or import fewer.",
  });
