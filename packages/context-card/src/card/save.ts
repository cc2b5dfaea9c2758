import { lstatSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@mcp-cards/core";
import { withFileLock, writeFileAtomic } from "@mcp-cards/core/files";

export const CARD_FILE = "context-card.html";

/** Writes the page into `folder`, and returns its path. */
export async function saveCard(folder: string, page: string): Promise<string> {
  const path = join(folder, CARD_FILE);
  // A cloned repository could use such a link to have any file overwritten.
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UserError({
      code: "link_refused",
      message: `${CARD_FILE} is a symbolic link, so it is not overwritten.`,
      next: "Delete the link and try again.",
    });
  }
  await withFileLock(path, () => writeFileAtomic(path, page));
  return path;
}
