import { statSync } from "node:fs";
import { UserError } from "@mcp-cards/core";

export const SAVED_MEANWHILE = "saved_meanwhile";

/** For `beforeReplace`: throws unless the file still is what `isSame` expects. */
export function refuseIfSaved(
  { path, name }: { path: string; name: string },
  isSame: () => boolean,
): void {
  const stamp = (): string => {
    const { ino, size, ctimeNs } = statSync(path, { bigint: true, throwIfNoEntry: false }) ?? {};
    return [ino, size, ctimeNs].join();
  };
  // Comparing takes long enough for another save.
  const before = stamp();
  if (isSame() && stamp() === before) return;
  throw new UserError({
    code: SAVED_MEANWHILE,
    message: `Another program saved ${name} during this change, which was therefore not made.`,
    next: "Try again.",
  });
}
