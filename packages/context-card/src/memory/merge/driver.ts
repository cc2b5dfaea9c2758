import { counted, UserError } from "@mcp-cards/core";
import { fileNotFound, readBytes, writeFileAtomic } from "@mcp-cards/core/files";
import { MEMORY_FILE } from "../../sources.js";
import { RESOLVE_ADVICE } from "../fafm/conflict.js";
import { type SavedForm, savedForm } from "../fafm/encoding.js";
import { MAX_FILE_BYTES } from "../fafm/store.js";
import { mergeMemory } from "./merge.js";

/** git's contract for a merge driver: the result replaces `oursPath`, and a conflict is a failure. */
export async function mergeFiles(
  basePath: string,
  oursPath: string,
  theirsPath: string,
): Promise<void> {
  const ours = read(oursPath);
  const { bytes, conflicts } = mergeMemory(
    read(basePath).bytes,
    ours.bytes,
    read(theirsPath).bytes,
  );
  await writeFileAtomic(oursPath, ours.restore(bytes));
  if (conflicts === 0) return;
  throw new UserError({
    code: "merge_conflict",
    message: `Both sides changed ${counted(conflicts, "place")} in ${MEMORY_FILE}.`,
    next: RESOLVE_ADVICE,
  });
}

function read(path: string): SavedForm {
  const saved = readBytes(path, { maxBytes: MAX_FILE_BYTES });
  if (saved) return savedForm(saved, path);
  throw fileNotFound(path);
}
