import type * as z from "zod";

const FAULTS = {
  empty: () => "is empty",
  broken_unicode: () => "holds invalid Unicode (half of a surrogate pair)",
  nul: () => "holds a NUL character",
  several_lines: () => "must be one line",
  too_long: (max?: number) => `is over ${max} characters`,
  control_character: () => "holds a control character",
  token_as_name: () => "must be a name, not a token",
  text_or_path: () => "needs either text or path, and not both",
};

/** What is wrong with a field, as a code that a caller can translate. */
export interface Fault {
  code: keyof typeof FAULTS | "invalid";
  path: PropertyKey[];
  max?: number | undefined;
}

/** The options of a `refine` whose issue `faultOf` can name. */
export const fault = (
  code: keyof typeof FAULTS,
  max?: number,
): { error: string; params: object } => ({ error: FAULTS[code](max), params: { code, max } });

export function faultOf(issue: z.core.$ZodIssue): Fault {
  const { path } = issue;
  if (issue.code === "too_big" && issue.origin === "string")
    return { code: "too_long", path, max: Number(issue.maximum) };
  return { code: "invalid", ...(issue.code === "custom" && issue.params), path };
}
