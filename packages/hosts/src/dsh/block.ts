import { doubleQuoted, lineAt, UserError } from "@mcp-cards/core";
import type { ServerEntry } from "../entry.js";
import type { Span } from "../syntax/splices.js";
import type { ConfigText } from "../syntax/syntax.js";

export const idOf = (name: string): string => `mcp-${name}`;
const markerOf = (name: string, edge: "BEGIN" | "END"): string =>
  `# === ${name}-mcp MCP ${edge} ===`;

/** From the start of the first marker's line to the end of the second's, without its line end. */
export function findBlock({ text, path }: ConfigText, name: string): Span | undefined {
  const [begin, end] = [markerOf(name, "BEGIN"), markerOf(name, "END")];
  const markers = Array.from(text.matchAll(/[^\r\n]+/g)).filter(([line]) =>
    [begin, end].includes(line.trim()),
  );
  const [first, last] = markers;
  if (!first) return undefined;
  if (markers.length === 2 && first[0].trim() === begin && last?.[0].trim() === end) {
    return { start: first.index, end: last.index + last[0].length };
  }
  const line = lineAt(text, first.index);
  throw new UserError({
    code: "damaged_block",
    message: `${path}, line ${line}: the markers of ${name}'s block do not pair up.`,
    next: `Leave one "${begin}" line and one "${end}" line after it, or delete the whole block.`,
  });
}

/** `kept` holds more lines for `config`. They follow `env` or `headers`, so they can add to it. */
export function blockLines(entry: ServerEntry, kept: string[] = [], indent = ""): string[] {
  if (!/^[A-Za-z0-9_-]{1,32}$/.test(entry.name)) {
    throw new UserError({
      code: "invalid_server_name",
      message: `DSH does not accept the server name ${JSON.stringify(entry.name)}.`,
      next: "Use up to 32 ASCII letters, digits, hyphens and underscores.",
    });
  }
  // Unquoted, YAML would read some names as a number, a boolean or null.
  const name = /^(?!(?:true|false|null)$)[a-z]/i.test(entry.name) ? entry.name : quote(entry.name);
  const config = [`serverName: ${name}`, ...transportLines(entry), ...kept];
  const item = [
    // Without `insert`, DSH takes the item as an edit to an existing row and adds nothing.
    "- insert:",
    `    - id: ${idOf(entry.name)}`,
    "      name: '@deepseek-ai/dsh-mcp-client'",
    "      config:",
    ...config.map((line) => `        ${line}`),
  ];
  return [
    markerOf(entry.name, "BEGIN"),
    "# Written by mcp-cards. Installing again rewrites this block,",
    "# and keeps any settings that you add under config.",
    ...item.map((line) => indent + line),
    markerOf(entry.name, "END"),
  ];
}

function transportLines(entry: ServerEntry): string[] {
  if ("url" in entry) {
    const headers = mapLines("headers", entry.headers);
    return ["transport: streamable-http", `url: ${quote(entry.url)}`, ...headers];
  }
  return [
    "transport: stdio",
    `command: ${quote(entry.command)}`,
    entry.args.length > 0 ? "args:" : "args: []",
    ...entry.args.map((argument) => `  - ${quote(argument)}`),
    ...mapLines("env", entry.env),
  ];
}

function mapLines(key: string, map: Readonly<Record<string, string>> = {}): string[] {
  const pairs = Object.entries(map).map(([name, value]) => `  ${quote(name)}: ${quote(value)}`);
  return pairs.length > 0 ? [`${key}:`, ...pairs] : [];
}

// Single quotes leave a Windows path's backslashes alone, but cannot escape what is unprintable.
function quote(value: string): string {
  return /[\p{C}\p{Zl}\p{Zp}]/u.test(value)
    ? doubleQuoted(value)
    : `'${value.replaceAll("'", "''")}'`;
}
