// Moves the facts of a subfolder's file into the project's, as they are written.

import { existsSync, renameSync } from "node:fs";
import { UserError } from "@mcp-cards/core";
import { withFileLock } from "@mcp-cards/core/files";
import { fileToWrite } from "../../project/files.js";
import { MEMORY_FILE } from "../../sources.js";
import { rebased } from "../citations/citation.js";
import { readDiskFile, writeDiskFile } from "../fafm/disk.js";
import { applyChange, readFafm, withHeader } from "../fafm/file.js";
import { namepointOf } from "../fafm/locations.js";
import { mergeMemory } from "./merge.js";
import { FACTS_MARK, partsOf } from "./parts.js";

/** The old file is renamed and not deleted, as it may hold more than facts. Says what was done. */
export function gather(root: string, folder: string): Promise<string> {
  const [main, nested] = [
    fileToWrite(root, MEMORY_FILE),
    fileToWrite(root, `${folder}/${MEMORY_FILE}`),
  ];
  const refusal = (reason: string, next: string): UserError =>
    new UserError({ code: "cannot_gather", message: `${nested.name} stays: ${reason}.`, next });
  const move = async (): Promise<string> => {
    if (existsSync(`${nested.path}.bak`))
      throw refusal(`${nested.name}.bak exists`, "Move that away.");
    const disk = readDiskFile(main);
    const ours = withHeader(
      readFafm(disk.bytes, main.name),
      main.name,
      namepointOf(root),
      new Date(),
    );
    let file = readFafm(readDiskFile(nested).bytes, nested.name);
    for (const [index, old] of file.facts.entries()) {
      const fact = rebased(old, folder, "");
      if (fact !== old)
        file = applyChange(file, nested.name, { kind: "replace", index, old, fact });
    }
    const theirs = file.bytes;
    const texts = new Map(ours.facts.map(({ id, text }) => [id, text]));
    const clash = file.facts.find(({ id, text }) => (texts.get(id) ?? text) !== text);
    if (clash)
      throw refusal(
        `${main.name} has another fact under the id ${JSON.stringify(clash.id)}`,
        "Forget one of them, or change its id.",
      );

    // With the subfolder's file minus its facts as the base, the merge adds just those facts.
    const frame = partsOf(theirs, nested.name)?.frame;
    const merged =
      frame && mergeMemory(Buffer.from(frame.replace(FACTS_MARK, "")), ours.bytes, theirs);
    if (!merged || merged.conflicts > 0)
      throw refusal("the two files cannot be merged fact by fact", "Move its facts by hand.");
    await writeDiskFile(main, disk, disk.encode(merged.bytes));
    renameSync(nested.path, `${nested.path}.bak`);
    return `Moved the facts of ${nested.name} into ${main.name}. Delete ${nested.name}.bak when you have checked.`;
  };
  return withFileLock(main.path, () => withFileLock(nested.path, move));
}
