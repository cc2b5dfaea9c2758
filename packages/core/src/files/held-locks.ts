// A write under a lock is staged inside its holder's folder and renamed out of it. Whoever breaks
// the lock removes that folder first, so a holder that was only stalled can change nothing more.
import { dirname } from "node:path";

/** From a file, or a folder of files, to the folder of this process's lock on it. */
export const heldLocks = new Map<string, string>();

export const stagingFolderFor = (file: string): string | undefined =>
  heldLocks.get(file) ?? heldLocks.get(dirname(file));
