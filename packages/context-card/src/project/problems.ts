import { type Awaitable, UserError } from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";

/**
 * For overviews, which should show the sources that work beside those that do not: the result of
 * `read`, or undefined with the reason added to `problems`.
 */
export async function collectProblem<T>(
  problems: string[],
  read: () => Awaitable<T>,
): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    problems.push(problemOf(error));
    return undefined;
  }
}

/** The result of `read`, or undefined if it meets a file that cannot be read or parsed. */
export function orUndefined<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isFileProblem(error)) return undefined;
    throw error;
  }
}

/** The message for a file that cannot be used. Any other error is a bug, and is thrown again. */
export function problemOf(error: unknown): string {
  if (isFileProblem(error)) return String(toUserError(error));
  throw error;
}

const isFileProblem = (error: unknown): boolean =>
  error instanceof UserError || (error instanceof Error && "syscall" in error);
