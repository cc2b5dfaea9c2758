import { type Awaitable, UserError } from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";

/**
 * For overviews, which should show the sources that work beside those that do not: the result of
 * `read`, or undefined with the reason added to `problems`.
 */
export async function noting<T>(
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

/** The words for a file that cannot be used. A bug is thrown on. */
export function problemOf(error: unknown): string {
  if (error instanceof UserError || (error instanceof Error && "syscall" in error)) {
    return String(toUserError(error));
  }
  throw error;
}
