import { toUserError, UsageError, UserError } from "../errors.js";
import type { ServerManifest } from "../manifest.js";

/** Prints a command's failure. The status is 1 for a `UserError`, and 2 for wrong usage or a bug. */
export function reportFailure(command: string, error: unknown): void {
  console.error(`${command}: ${toUserError(error)}`);
  process.exitCode = error instanceof UserError && !(error instanceof UsageError) ? 1 : 2;
}

/** A server's command. A host's launch goes straight to `serve`, and loads no command-line parser. */
export async function startCommand(
  { name, args: hostArgs = [] }: ServerManifest,
  serve: (args: string[]) => Promise<void>,
  commandLine: () => Promise<{ runCommandLine(args: string[]): Promise<void> }>,
): Promise<void> {
  const args = process.argv.slice(2);
  try {
    if (args.every((word, at) => word === hostArgs[at])) await serve(args);
    else await (await commandLine()).runCommandLine(args);
  } catch (error) {
    reportFailure(name, error);
  }
}
