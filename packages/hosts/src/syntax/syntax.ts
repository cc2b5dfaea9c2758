import { lineAt, occursOver, UserError } from "@mcp-cards/core";

/** A config file's text ("" if there is no file), and its path for error messages. */
export interface ConfigText {
  text: string;
  path: string;
}

export type Path = readonly string[];

/**
 * Edits to one file syntax, made by splicing text so that all other bytes stay. `remove` undoes
 * `set` exactly. In TOML and YAML, at most the last two steps of the path given to `set` are missing.
 */
export interface Syntax {
  maxBytes?: number;
  read(config: ConfigText): unknown;
  set(config: ConfigText, path: Path, value: unknown): string;
  remove(config: ConfigText, path: Path): string;
  /** Whether removing the empty map or list at `path` would take a comment with it. */
  hasComment(config: ConfigText, path: Path): boolean;
}

export const nest = (path: readonly (string | number)[], value: unknown): unknown =>
  path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);

/** `cause` never holds a parser's own message, which may quote a secret from the file. */
export function invalidConfig(
  { path, text }: ConfigText,
  offset: number | undefined,
  cause: string,
  next = "Correct the file, and try again.",
): UserError {
  const line = offset === undefined ? "" : `, line ${lineAt(text, offset)}`;
  return new UserError({
    code: "invalid_config",
    message: `${path}${line}: ${cause}.`,
    next: `Nothing was changed. ${next}`,
  });
}

// The TOML and YAML parsers need up to a kilobyte of memory for each.
const MAX_ELEMENTS = 100_000;

export function refuseTooManyElements(config: ConfigText): void {
  if (!occursOver(config.text, /[\n,[{]/, MAX_ELEMENTS)) return;
  const cause = `it is over the limit of ${MAX_ELEMENTS} lines, commas and brackets`;
  throw invalidConfig(config, undefined, cause, "Add the entry by hand.");
}
