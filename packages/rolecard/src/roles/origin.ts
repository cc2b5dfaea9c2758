import { homedir } from "node:os";
import { realPathOf } from "@mcp-cards/core/internal";
import { repositoryRoot } from "@mcp-cards/hosts";

/** Whether a folder's cards may have come with a clone. A home folder under git is the person's own. */
export function isInRepository(folder: string): boolean {
  const root = repositoryRoot(realPathOf(folder));
  return root !== undefined && root !== realPathOf(homedir());
}
