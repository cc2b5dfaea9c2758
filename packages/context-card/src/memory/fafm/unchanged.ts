import { closeSync, openSync, readSync, statSync } from "node:fs";

const chunk = Buffer.allocUnsafeSlow(256 * 1024);

/**
 * Whether the file still holds exactly `bytes`. Timestamps are too coarse to tell, and reading it
 * into new memory costs several times more than comparing it piece by piece.
 */
export function fileHolds(path: string, bytes: Buffer): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size !== bytes.length) return false;
  const descriptor = openSync(path, "r");
  try {
    for (let at = 0; ; ) {
      const length = readSync(descriptor, chunk);
      if (length === 0) return at === bytes.length;
      if (!chunk.subarray(0, length).equals(bytes.subarray(at, at + length))) return false;
      at += length;
    }
  } finally {
    closeSync(descriptor);
  }
}
