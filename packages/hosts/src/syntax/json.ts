// JSON, with the comments and trailing commas that several hosts allow.
import {
  type ElementNode,
  evaluate,
  type MemberNode,
  type Node,
  type ObjectNode,
  parse,
  type Token,
  type ValueNode,
} from "@humanwhocodes/momoa";
import { lineEndOf } from "@mcp-cards/core/files";
import { insertAt, lineStart, type Span, splice } from "./splices.js";
import { type ConfigText, invalidConfig, nest, type Syntax } from "./syntax.js";

// Claude Code keeps its history in the same file as its servers.
const MAX_BYTES = 32 * 2 ** 20;
const ONLY_COMMENTS = /^(?:\s|\/\/[^\r\n]*(?![^\r\n])|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

/** A number is a place in a list, and one past the end appends. */
export type JsonPath = readonly (string | number)[];
type Child = MemberNode | ElementNode;

export const json = { maxBytes: MAX_BYTES, read, set, remove, hasComment } satisfies Syntax;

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

function childrenOf(node: ValueNode): Child[] | undefined {
  if (node.type === "Object") return node.members;
  return node.type === "Array" ? node.elements : undefined;
}

/** The members and elements along `path`, as far as they exist. */
function nodesAlong(config: ConfigText, root: ObjectNode, path: JsonPath): Child[] {
  const found: Child[] = [];
  for (const key of path) {
    const [child, twin] = (childrenOf(found.at(-1)?.value ?? root) ?? []).filter((one, index) =>
      one.type === "Member" ? nameOf(one) === key : index === key,
    );
    if (twin) throw invalidConfig(config, spanOf(twin).start, `"${key}" appears twice`);
    if (!child) break;
    found.push(child);
  }
  return found;
}

function set(config: ConfigText, path: JsonPath, value: unknown): string {
  const { text } = config;
  const eol = lineEndOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const print = (what: unknown, indent: string): string =>
    JSON.stringify(what, null, unit).replaceAll("\n", eol + indent);
  if (ONLY_COMMENTS.test(text)) {
    return text + (/[^\n]$/.test(text) ? eol : "") + print(nest(path, value), "") + eol;
  }

  const { root, tokens } = parsed(config);
  const found = nodesAlong(config, root, path);
  const [missing, ...below] = path.slice(found.length);
  const target = found.at(-1)?.value ?? root;
  const span = spanOf(target);
  const outer = indentAt(text, span.start);
  if (missing === undefined || target.type !== (typeof missing === "number" ? "Array" : "Object")) {
    return splice(text, span, print(nest(path.slice(found.length), value), outer));
  }

  const last = childrenOf(target)?.at(-1);
  const indent = (last && indentAt(text, spanOf(last).start)) || outer + unit;
  const key = typeof missing === "number" ? "" : `${JSON.stringify(missing)}: `;
  const member = eol + indent + key + print(nest(below, value), indent);
  if (!last) return insertAt(text, span.end - 1, member + eol + outer);
  // After any comment that follows the last member, so that it stays beside that member.
  const end = text.slice(0, span.end - 1).trimEnd().length;
  const place = /^[ \t]*[\r\n]/.test(text.slice(end))
    ? end + text.slice(end).search(/[\r\n]/)
    : end;
  if (commaAfter(tokens, last)) return insertAt(text, place, `${member},`);
  return insertAt(insertAt(text, place, member), spanOf(last).end, ",");
}

function commaAfter(tokens: Token[], member: Child): Span | undefined {
  const { end } = spanOf(member);
  const next = tokens.find(({ type, loc }) => loc.start.offset >= end && !type.endsWith("Comment"));
  return next?.type === "Comma" ? spanOf(next) : undefined;
}

function hasComment(config: ConfigText, path: JsonPath): boolean {
  const member = nodesAlong(config, parsed(config).root, path).at(-1);
  if (member?.type !== "Member") return false;
  return config.text.slice(spanOf(member.name).end, spanOf(member).end).includes("/");
}

function remove(config: ConfigText, path: JsonPath): string {
  const { text } = config;
  const { root, tokens } = parsed(config);
  const found = nodesAlong(config, root, path);
  const [member, holder] = [found[path.length - 1], found[path.length - 2]];
  const siblings = childrenOf(holder?.value ?? root);
  if (!member || !siblings) return text;

  const isAlone = siblings.length === 1;
  const span = spanOf(member);
  const comments = tokens.filter(({ type }) => type.endsWith("Comment")).map(spanOf);
  const own = commaAfter(tokens, member);
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = own ? undefined : previous && commaAfter(tokens, previous);
  const head = text.slice(0, span.start).replace(/(?:\r\n|\r|\n)[ \t]*$/, "");
  const tail = (own ? splice(text, own) : text).slice(span.end);
  const closed = isAlone ? tail.replace(/^(?:\r\n|\r|\n)[ \t]*(?=[\]}])/, "") : tail;
  // A line comment would swallow whatever moved up to its line.
  const followsComment = comments.some(({ end }) => end === head.length);
  const keptHead = /^[\r\n]/.test(tail) ? head : text.slice(0, span.start);
  const after = followsComment ? keptHead + tail : head + closed;
  return comma ? splice(after, comma) : after;
}
