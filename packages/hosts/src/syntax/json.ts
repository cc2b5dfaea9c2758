// JSON, with the comments and trailing commas that several hosts allow.
import {
  evaluate,
  type MemberNode,
  type Node,
  type ObjectNode,
  parse,
  type Token,
} from "@humanwhocodes/momoa";
import { lineEndOf } from "@mcp-cards/core/files";
import type { ConfigText } from "../entry.js";
import { insertAt, lineStart, type Span, splice } from "./splices.js";
import { invalidConfig, nest, type Path, type Syntax } from "./syntax.js";

// Claude Code keeps its history in the same file as its servers.
const MAX_BYTES = 32 * 2 ** 20;
// JSON may have no comments, so a second space is what says that we added a map.
const ADDED_BY_US = ":  ";
const ONLY_COMMENTS = /^(?:\s|\/\/[^\r\n]*(?![^\r\n])|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

export const json: Syntax = { maxBytes: MAX_BYTES, read, set, remove };

function read(config: ConfigText): unknown {
  try {
    // Many times faster, and large files are written by programs, which leave no comments.
    return JSON.parse(config.text);
  } catch {
    return ONLY_COMMENTS.test(config.text) ? {} : evaluate(parsed(config).root);
  }
}

interface Parsed {
  root: ObjectNode;
  tokens: Token[];
}

const spanOf = ({ loc }: Node | Token): Span => ({ start: loc.start.offset, end: loc.end.offset });
const nameOf = ({ name }: MemberNode): string => (name.type === "String" ? name.value : name.name);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";

function parsed(config: ConfigText): Parsed {
  let document: ReturnType<typeof parse>;
  try {
    document = parse(config.text, { mode: "jsonc", allowTrailingCommas: true, tokens: true });
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw invalidConfig(config, (error as { offset?: number }).offset, "this is not valid JSON");
  }
  const { body, tokens = [] } = document;
  if (body.type === "Object") return { root: body, tokens };
  throw invalidConfig(config, spanOf(body).start, "this is not an object in {braces}");
}

/** The members along `path`, as far as they exist. */
function trail(config: ConfigText, root: ObjectNode, path: Path): MemberNode[] {
  const members: MemberNode[] = [];
  for (const key of path) {
    const parent = members.at(-1)?.value ?? root;
    if (parent.type !== "Object") break;
    const [member, twin] = parent.members.filter((one) => nameOf(one) === key);
    if (twin) throw invalidConfig(config, spanOf(twin).start, `"${key}" appears twice`);
    if (!member) break;
    members.push(member);
  }
  return members;
}

function set(config: ConfigText, path: Path, value: unknown): string {
  const { text } = config;
  const eol = lineEndOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const print = (what: unknown, indent: string): string =>
    JSON.stringify(what, null, unit).replaceAll("\n", eol + indent);
  if (ONLY_COMMENTS.test(text)) {
    return text + (/[^\n]$/.test(text) ? eol : "") + print(nest(path, value), "") + eol;
  }

  const { root, tokens } = parsed(config);
  const found = trail(config, root, path);
  const [missing, ...below] = path.slice(found.length);
  const target = found.at(-1)?.value ?? root;
  const span = spanOf(target);
  const outer = indentAt(text, span.start);
  if (missing === undefined || target.type !== "Object") {
    return splice(text, span, print(nest(path.slice(found.length), value), outer));
  }

  const last = target.members.at(-1);
  const indent = (last && indentAt(text, spanOf(last).start)) || outer + unit;
  const colon = below.length > 0 ? ADDED_BY_US : ": ";
  const member = eol + indent + JSON.stringify(missing) + colon + print(nest(below, value), indent);
  if (!last) return insertAt(text, span.end - 1, member + eol + outer);
  // After any comment that follows the last member, so that it stays beside that member.
  const end = text.slice(0, span.end - 1).trimEnd().length;
  const place = /^[ \t]*[\r\n]/.test(text.slice(end))
    ? end + text.slice(end).search(/[\r\n]/)
    : end;
  if (commaAfter(tokens, last)) return insertAt(text, place, `${member},`);
  return insertAt(insertAt(text, place, member), spanOf(last).end, ",");
}

function commaAfter(tokens: Token[], member: MemberNode): Span | undefined {
  const { end } = spanOf(member);
  const next = tokens.find(({ type, loc }) => loc.start.offset >= end && !type.endsWith("Comment"));
  return next?.type === "Comma" ? spanOf(next) : undefined;
}

/** The place in `trail` of a map that we added, and that holds nothing but the trail's end. */
function addedFor(text: string, trail: MemberNode[]): number | undefined {
  for (let at = trail.length - 2; at >= 0; at--) {
    const [holder, inner] = trail.slice(at) as [MemberNode, MemberNode];
    const [map, member] = [spanOf(holder.value), spanOf(inner)];
    const around = text.slice(map.start, member.start) + text.slice(member.end, map.end);
    if (around.replace(/\s/g, "") !== "{}") return undefined;
    if (text.slice(spanOf(holder.name).end, map.start) === ADDED_BY_US) return at;
  }
  return undefined;
}

function remove(config: ConfigText, path: Path): string {
  const { text } = config;
  const { root, tokens } = parsed(config);
  const found = trail(config, root, path);
  const [member, holder] = [found[path.length - 1], found[path.length - 2]];
  const parent = holder?.value ?? root;
  if (!member || parent.type !== "Object") return text;

  const isAlone = parent.members.length === 1;
  const span = spanOf(member);
  const comments = tokens.filter(({ type }) => type.endsWith("Comment")).map(spanOf);
  const added = addedFor(text, found);
  if (added !== undefined) return remove(config, path.slice(0, added + 1));

  const own = commaAfter(tokens, member);
  const previous = parent.members[parent.members.indexOf(member) - 1];
  const comma = own ? undefined : previous && commaAfter(tokens, previous);
  const head = text.slice(0, span.start).replace(/(?:\r\n|\r|\n)[ \t]*$/, "");
  const tail = (own ? splice(text, own) : text).slice(span.end);
  const closed = isAlone ? tail.replace(/^(?:\r\n|\r|\n)[ \t]*(?=\})/, "") : tail;
  // A line comment would swallow whatever moved up to its line.
  const followsComment = comments.some(({ end }) => end === head.length);
  const keptHead = /^[\r\n]/.test(tail) ? head : text.slice(0, span.start);
  const after = followsComment ? keptHead + tail : head + closed;
  return comma ? splice(after, comma) : after;
}
