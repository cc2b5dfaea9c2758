import { UserError } from "@mcp-cards/core";
import { withFileLock } from "@mcp-cards/core/files";
import { type ProjectFile, relativeName } from "../../project/files.js";
import { gitOutput } from "../../project/git.js";
import { sidesOf } from "../fafm/conflict.js";
import { readDiskFile, writeDiskFile } from "../fafm/disk.js";
import { readFafm, withSpacers } from "../fafm/file.js";
import { keepBoth } from "./both-changed.js";
import { mergeMemory } from "./merge.js";

/** Takes the conflict markers out of `file`, and says what was done. Undefined if it has none. */
export function resolveConflict(root: string, file: ProjectFile): Promise<string[] | undefined> {
  const { path, name } = file;
  return withFileLock(path, async () => {
    const disk = readDiskFile(file);
    const sides = sidesOf(disk.bytes);
    for (const side of sides ?? [disk.bytes]) readFafm(side, name);
    if (!sides) return undefined;
    // Only the common ancestor tells a fact that one side forgot from one that the other added.
    const base = gitOutput(root, "cat-file", "blob", `:1:./${relativeName(root, path)}`) ?? "";
    const notes: string[] = [];
    const merged = mergeMemory(Buffer.from(base), ...sides, (mine, other) => {
      const { text, note } = keepBoth(mine, other);
      if (note) notes.push(note);
      return text;
    });
    if (merged.conflicts > 0) {
      throw new UserError({
        code: "merge_conflict",
        message: `Both sides changed ${name} outside its list of facts, so it was left as it is.`,
        next: "Keep the right lines between the conflict markers, and delete the markers.",
      });
    }
    // A merge commit is shared by both sides, so it can safely add the spacer lines.
    const { bytes } = withSpacers(readFafm(merged.bytes, name), name);
    await writeDiskFile(file, disk, disk.encode(bytes));
    return [...notes, `Resolved ${name}. Now run: git add ${name}`];
  });
}
