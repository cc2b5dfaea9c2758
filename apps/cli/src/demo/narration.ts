import type { Session } from "../client.js";
import { say } from "../output.js";

export const heading = (title: string): void => say(`\n== ${title}`);

/** Prints a step and what came of it. */
export function show(step: string, result: string): void {
  say(`\n> ${step}`);
  quote(result);
}

export function quote(result: string): void {
  for (const line of result.trimEnd().split("\n")) say(`  ${line}`.trimEnd());
}

export async function showCall(
  { call }: Session,
  tool: string,
  args?: Record<string, unknown>,
  caller = "",
): Promise<string> {
  say(`\n> ${[caller, tool, args && JSON.stringify(args)].filter(Boolean).join(" ")}`);
  const reply = await call(tool, args);
  quote(reply);
  return reply;
}
