import { statSync } from "node:fs";
import { ApiError } from "../errors.js";

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/**
 * A check that the database and its log are still the files that were opened. SQLite goes on
 * committing to a file that was deleted or replaced, where no later start finds the changes.
 */
export function watchFiles(path: string): () => void {
  const files = [path, `${path}-wal`, `${path}-shm`].map((name) => ({
    name,
    opened: identityOf(name),
  }));
  return () => {
    const lost = files.find(({ name, opened }) => identityOf(name) !== opened);
    if (!lost) return;
    const cause = `${lost.name} was moved, replaced or deleted. Put it back, or restart the relay.`;
    throw new ApiError("storage_unavailable", { cause });
  };
}
