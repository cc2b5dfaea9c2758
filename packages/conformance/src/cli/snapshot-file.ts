import { describeIssues, UsageError } from "@mcp-cards/core";
import { readText, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import * as z from "zod";
import { parseJson } from "../json/parse.js";
import { LIMITS } from "../limits.js";
import type { Snapshot } from "../snapshot/snapshot.js";

const Saved = z.strictObject({
  instructions: z.string().optional(),
  tools: z.array(z.record(z.string(), z.unknown())),
});

/** Undefined when there is no such file. */
export function readSnapshot(path: string): Snapshot | undefined {
  const file = readText(path, { maxBytes: LIMITS.totalBytes });
  if (!file) return undefined;
  const { value, invalid, overLimit } = parseJson(file.text);
  const parsed = Saved.safeParse(value);
  if (parsed.success) return value as Snapshot;
  throw new UsageError({
    code: "invalid_snapshot",
    message: `${path} is not a snapshot: ${invalid ?? overLimit ?? describeIssues(parsed.error)}.`,
    next: "Name another file, or delete this one and add --update-snapshot.",
  });
}

export const writeSnapshot = (path: string, snapshot: Snapshot): Promise<void> =>
  withFileLock(path, () => writeFileAtomic(path, `${JSON.stringify(snapshot, null, 2)}\n`));
