import type * as z from "zod";
import { UserError } from "../errors.js";
import type { Call, Reply, Tool } from "./tool.js";
import { withoutUnset } from "./unset.js";

/** A reply with its text filled in, its data checked and its empty hints dropped. */
export interface Outcome extends Reply {
  text: string;
  hints: string[];
}

const MAX_ISSUES_NAMED = 5;

export function parseArguments(tool: Tool, args: unknown): Record<string, unknown> {
  const given = Object.entries(args ?? {}).filter(([, value]) => value !== null);
  for (const [name] of given) refuseMisspelledArgument(tool, name);
  const parsed = tool.input.safeParse(withoutUnset(tool.input, Object.fromEntries(given)));
  if (parsed.success) return parsed.data;
  throw new UserError({
    code: "invalid_arguments",
    message: `Invalid arguments for ${tool.name}: ${describeIssues(parsed.error)}.`,
    next: "Correct them and call again.",
  });
}

/** Some hosts add arguments of their own, so unknown ones are dropped, unless ours was meant. */
function refuseMisspelledArgument({ name: tool, input }: Tool, given: string): void {
  if (Object.hasOwn(input.shape, given)) return;
  const loosely = (name: string): string => name.toLowerCase().replace(/[_-]|s$/g, "");
  const meant = Object.keys(input.shape).find((name) => loosely(name) === loosely(given));
  if (!meant) return;
  throw new UserError({
    code: "invalid_arguments",
    message: `${tool} has no argument ${JSON.stringify(given.slice(0, 100))}.`,
    next: `Spell it ${meant}.`,
  });
}

/** A schema's complaints on one line, each led by the field that it is about. */
export function describeIssues({ issues }: z.ZodError): string {
  const named = issues
    .slice(0, MAX_ISSUES_NAMED)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  if (issues.length > named.length) named.push(`and ${issues.length - named.length} more`);
  return named.join("; ");
}

export async function runParsed(
  tool: Tool,
  args: Record<string, unknown>,
  call: Call,
): Promise<Outcome> {
  const returned = await tool.run(args, call);
  const reply = typeof returned === "string" ? { text: returned } : returned;
  // Clients refuse keys that the schema lacks, and parsing drops them.
  const data = tool.output ? tool.output.parse(reply.data) : reply.data;
  return {
    text: reply.text ?? JSON.stringify(data ?? {}, null, 2),
    hints: (reply.hints ?? []).filter((hint): hint is string => Boolean(hint)),
    ...(data && { data }),
    ...(reply.meta && { meta: reply.meta }),
  };
}

/** Calls a tool from code, with no MCP client: for routes, commands and scripts. */
export async function callTool(
  tool: Tool,
  args: unknown,
  call: Partial<Call> = {},
): Promise<Outcome> {
  return runParsed(tool, parseArguments(tool, args), {
    signal: new AbortController().signal,
    transport: "direct",
    showsApps: false,
    roots: async () => undefined,
    canConfirm: false,
    confirm: async () => ({ outcome: "cannot_ask" }),
    ...call,
  });
}
