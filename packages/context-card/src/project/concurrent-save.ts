import { statSync } from "node:fs";
import { UserError } from "@mcp-cards/core";
import type { ProjectFile } from "./files.js";

export const CONCURRENT_SAVE = "saved_meanwhile";

/** Changes whenever the file is written or replaced. */
export function fileStamp(path: string): string {
  const { ino, size, ctimeNs } = statSync(path, { bigint: true, throwIfNoEntry: false }) ?? {};
  return [ino, size, ctimeNs].join();
}

/** For `beforeReplace`: throws if another program has saved the file since it was read. */
export function assertUnchanged({ path, name }: ProjectFile, isSame: () => boolean): void {
  // An editor could also save while `isSame` is comparing.
  const before = fileStamp(path);
  if (isSame() && fileStamp(path) === before) return;
  throw new UserError({
    code: CONCURRENT_SAVE,
    message: `Another program saved ${name} during this change, which was therefore not made.`,
    next: "Try again.",
  });
}
