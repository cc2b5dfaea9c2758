import { lineAt, UserError } from "@mcp-cards/core";

/** An error that points into a file. It quotes nothing, as the reader may not be the file's owner. */
export function damagedFile(name: string, fault: string, line?: number): UserError {
  return new UserError({
    code: "damaged_file",
    message: `${name}${line ? `, line ${line}` : ""}: ${fault}.`,
    next: "Correct the file by hand, or restore it from version control. It was not changed.",
  });
}

export const tooLarge = (name: string, limit: string, next: string): UserError =>
  new UserError({
    code: "file_too_large",
    message: `${name} is over the limit of ${limit}.`,
    next,
  });

export function refuseConflictMarkers(text: string, name: string): void {
  const marker = /^(?:<{7}|>{7})(?: |\r?$)/m.exec(text);
  if (marker) throw damagedFile(name, "a merge conflict is unresolved", lineAt(text, marker.index));
}

const COMMON_MISTAKES: [RegExp, string][] = [
  [/^```/m, "a Markdown code fence is around it"],
  [/(?:^ *|:)\u00a0/m, "a no-break space stands where a space should"],
  [/^[ \t]*\/[/*]/m, "it has a // comment"],
  [/,(?=\s*[}\]])/, "a comma has nothing after it"],
];

/**
 * The error for a file that does not parse. Parsers describe copy-and-paste mistakes
 * badly, so one of those is named if it is there, and not after the place where the parser stopped.
 */
export function syntaxError(
  name: string,
  text: string,
  format: "YAML" | "JSON",
  stop: { offset?: number; reason?: string },
): UserError {
  const seen = text.slice(0, text.indexOf("\n", stop.offset ?? text.length) + 1 || text.length);
  // YAML allows a last comma.
  const mistakes = format === "JSON" ? COMMON_MISTAKES : COMMON_MISTAKES.slice(0, -1);
  const mistake = mistakes
    .map(([shape, reason]) => ({ offset: seen.search(shape), reason }))
    .find(({ offset }) => offset >= 0);
  const { offset, reason } = mistake ?? stop;
  const line = offset === undefined ? undefined : lineAt(text, offset);
  return damagedFile(name, `not valid ${format}${reason ? ` (${reason})` : ""}`, line);
}
