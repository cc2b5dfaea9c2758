import type { Session } from "../client.js";
import { say } from "../output.js";

export const heading = (title: string): void => say(`\n== ${title}`);

/** Prints a step and what came of it, and passes that on. */
export function show(step: string, result: string): string {
  say(`\n> ${step}`);
  return quote(result);
}

export function quote(result: string): string {
  for (const line of result.trimEnd().split("\n")) say(`  ${line}`.trimEnd());
  return result;
}

export async function showCall(
  { call }: Session,
  tool: string,
  args?: Record<string, unknown>,
  caller = "",
): Promise<string> {
  say(`\n> ${[caller, tool, args && JSON.stringify(args)].filter(Boolean).join(" ")}`);
  return quote(await call(tool, args));
}
