import { UserError } from "@mcp-cards/core";

/** An error that points into a file. It quotes nothing, as the reader may not be the file's owner. */
export function damagedFile(name: string, line: number | undefined, fault: string): UserError {
  return new UserError({
    code: "damaged_file",
    message: `${name}${line ? `, line ${line}` : ""}: ${fault}.`,
    next: "Correct the file by hand, or restore it from version control. It was not changed.",
  });
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function refuseConflictMarkers(text: string, name: string): void {
  const marker = /^(?:<{7}|>{7})(?: |\r?$)/m.exec(text);
  if (marker) throw damagedFile(name, lineAt(text, marker.index), "a merge conflict is unresolved");
}
