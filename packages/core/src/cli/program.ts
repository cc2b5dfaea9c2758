import { Command, CommanderError } from "commander";
import { errorCode } from "../errors.js";
import { reportFailure } from "../internal/start.js";

/** A command line with our conventions: `--help`, `--version`, and no unknown flags or words. */
export function createProgram(name: string, description: string, version: string): Command {
  return new Command(name)
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError("Run with --help to see the usage.")
    .hook("preSubcommand", refuseStrayFlags)
    .exitOverride();
}

/** A flag before a command that does not have it would be ignored, as in `--http backup`. */
function refuseStrayFlags(program: Command, command: Command): void {
  const stray = program.options.find(
    (option) =>
      program.getOptionValueSource(option.attributeName()) === "cli" &&
      !command.options.some(({ long }) => long === option.long),
  );
  if (stray) program.error(`error: option '${stray.long}' does not go with '${command.name()}'`);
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
  try {
    await program.parseAsync(wordsAsFlags(args), { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else reportFailure(program.name(), error);
  }
}

/** The words `help` and `version` work as their flags do, even in a program without commands. */
function wordsAsFlags(args: readonly string[]): readonly string[] {
  const [first, ...rest] = args;
  if (first === "help") return [...rest, "--help"];
  return first === "version" ? ["--version"] : args;
}
