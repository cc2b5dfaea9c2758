import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "@mcp-cards/core";
import {
  encodeText,
  lineEndOf,
  readText,
  withFileLock,
  writeFileAtomic,
} from "@mcp-cards/core/files";
import { ensureLastingNode, realPathOf, shellQuoted } from "@mcp-cards/core/internal";
import { fileToWrite, MAX_MANIFEST_BYTES } from "../../project/files.js";
import { runGit } from "../../project/git.js";
import { MEMORY_FILE } from "../../sources.js";

const DRIVER = "context-card";
const MOST_CONFLICTS_COUNTED = 127;

function git(
  folder: string,
  args: string[],
  highestStatus = 0,
): { status: number; stdout: Buffer } {
  const { status, stdout, stderr, error } = runGit(folder, args);
  if (status !== null && status <= highestStatus) return { status, stdout };
  throw new UsageError({
    code: "git_failed",
    message: error ? "git could not be started." : `git failed: ${stderr.toString().trim()}.`,
    next: "Check that git is installed and that the project is in a repository.",
  });
}

export interface Merged {
  bytes: Buffer;
  conflicts: number;
}

/** git's own merge, line by line, with its usual markers around a conflict. */
export function mergeLines(base: Buffer, ours: Buffer, theirs: Buffer): Merged {
  if (base.equals(theirs) || ours.equals(theirs)) return { bytes: ours, conflicts: 0 };
  if (base.equals(ours)) return { bytes: theirs, conflicts: 0 };
  const folder = mkdtempSync(join(tmpdir(), "context-card-"));
  try {
    for (const [name, bytes] of Object.entries({ base, ours, theirs }))
      writeFileSync(join(folder, name), bytes);
    const { status, stdout } = git(
      folder,
      ["merge-file", "--stdout", "ours", "base", "theirs"],
      MOST_CONFLICTS_COUNTED,
    );
    return { bytes: stdout, conflicts: status };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

// git runs a driver through sh, on Windows too, after expanding its % placeholders.
const shellWord = (word: string): string => shellQuoted(word.replaceAll("%", "%%"));

/** Makes git run `script` (this command) to merge the memory file, and says what was done. */
export async function setUpGit(root: string, script: string): Promise<string> {
  const words = [await ensureLastingNode(), realPathOf(script)].map(shellWord);
  // An upgrade may remove the program. A driver that cannot start leaves our side with no conflict
  // markers, and committing that would drop the other side's facts.
  const isThere = words.map((word) => `test -f ${word}`).join(" && ");
  const command = `if ${isThere}; then ${words.join(" ")} memory merge %O %A %B; else git merge-file %A %O %B; fi`;
  git(root, ["config", "--local", `merge.${DRIVER}.name`, "Merges remembered facts by id"]);
  git(root, ["config", "--local", `merge.${DRIVER}.driver`, command]);

  const { path, name } = fileToWrite(root, ".gitattributes");
  const rule = `${fileToWrite(root, MEMORY_FILE).name} merge=${DRIVER}`;
  await withFileLock(path, async () => {
    const { text = "", encoding } = readText(path, { maxBytes: MAX_MANIFEST_BYTES, name }) ?? {};
    if (text.split(/\r?\n/).includes(rule)) return;
    const lineEnd = lineEndOf(text);
    const added = `${text}${text && !text.endsWith("\n") ? lineEnd : ""}${rule}${lineEnd}`;
    await writeFileAtomic(path, encoding ? encodeText(added, encoding) : added);
  });
  return `git now merges ${MEMORY_FILE} fact by fact in this clone. Commit ${name}, and have each teammate run this command once.`;
}
