import { Command, CommanderError } from "commander";
import { errorCode, toUserError, UsageError, UserError } from "../errors.js";

/** A command line with our conventions: `--help`, `--version`, and no unknown flags or words. */
export function createProgram(name: string, description: string, version: string): Command {
  return new Command(name)
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("Run with --help to see the usage.")
    .exitOverride();
}

/**
 * Runs `program` on `args` and sets the exit status: 1 for a `UserError`, and 2 for wrong usage or
 * a failure to run. An action reports a failed check by setting `process.exitCode` itself.
 */
export async function runProgram(program: Command, args: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
  const words: Record<string, string[]> = {
    help: [...args.slice(1), "--help"],
    version: ["--version"],
  };
  try {
    await program.parseAsync(Object.hasOwn(words, args[0] ?? "") ? words[args[0] ?? ""] : args, {
      from: "user",
    });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    console.error(`${program.name()}: ${toUserError(error)}`);
    process.exitCode = error instanceof UserError && !(error instanceof UsageError) ? 1 : 2;
  }
}
