import { counted, UserError } from "@mcp-cards/core";
import { fileNotFound, writeFileAtomic } from "@mcp-cards/core/files";
import { MEMORY_FILE } from "../../sources.js";
import { RESOLVE_ADVICE } from "../fafm/conflict.js";
import { type DiskFile, readDiskFile } from "../fafm/disk.js";
import { mergeMemory } from "./merge.js";

/** git's contract for a merge driver: the result replaces `ours`, and a conflict is a failure. */
export async function mergeFiles(base: string, ours: string, theirs: string): Promise<void> {
  const mine = read(ours);
  const { bytes, conflicts } = mergeMemory(read(base).bytes, mine.bytes, read(theirs).bytes);
  await writeFileAtomic(ours, mine.encode(bytes));
  if (conflicts === 0) return;
  throw new UserError({
    code: "merge_conflict",
    message: `Both sides changed ${counted(conflicts, "place")} in ${MEMORY_FILE}.`,
    next: RESOLVE_ADVICE,
  });
}

function read(path: string): DiskFile {
  const file = readDiskFile({ path, name: path });
  if (!file.saved) throw fileNotFound(path);
  return file;
}
