// The maps and lists that hold a host's entries. The file itself is the outermost, at the path [].
import type { ConfigFormat } from "./entry.js";
import type { ConfigText, Path } from "./syntax/syntax.js";
import { valueAt } from "./values.js";

// OpenCode adds `$schema` to each file that it reads.
const SCHEMA = /"\$schema"\s*:\s*"[^"]*"/;

/** Whether a file holds no setting and no comment, in any syntax and any layout. */
export const isBlank = (text: string): boolean => !/[^\s{}[\],-]/.test(text.replace(SCHEMA, ""));

const isEmpty = (value: unknown): boolean =>
  value === null || (typeof value === "object" && Object.keys(value).length === 0);

export function emptyContainers({ containers }: ConfigFormat, config: ConfigText): Path[] {
  if (isBlank(config.text)) return [[]];
  const settings = containers?.syntax.read(config);
  return containers?.paths.filter((path) => isEmpty(valueAt(settings, ...path))) ?? [];
}

/** The text without its empty containers, but for those that are to be kept or hold a comment. */
export function withoutEmptyContainers(
  { containers }: ConfigFormat,
  config: ConfigText,
  isKept: (path: Path) => boolean,
): string {
  if (!containers) return config.text;
  const { syntax, paths } = containers;
  return paths.reduceRight((text, path) => {
    const now = { ...config, text };
    const goes = !isKept(path) && isEmpty(valueAt(syntax.read(now), ...path));
    return goes && !syntax.hasComment(now, path) ? syntax.remove(now, path) : text;
  }, config.text);
}
