import { isCancel, multiselect } from "@clack/prompts";
import { UsageError, UserError } from "@mcp-cards/core";

interface Question<Value> {
  message: string;
  choices: { value: Value; label: string; hint?: string; chosen?: boolean }[];
  /** What to do instead where nobody can answer. */
  otherwise: string;
}

/** Lets the person at a terminal pick one or more. Elsewhere nothing is guessed. */
export async function pick<Value>({
  message,
  choices,
  otherwise,
}: Question<Value>): Promise<Value[]> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UsageError({ code: "choice_needed", message, next: otherwise });
  }
  const picked = await multiselect({
    message,
    options: choices.map(({ label, hint }, value) => ({ value, label, hint })),
    initialValues: choices.flatMap(({ chosen }, index) => (chosen ? [index] : [])),
  });
  if (isCancel(picked)) {
    throw new UserError({ code: "cancelled", message: "Cancelled.", next: "Nothing was changed." });
  }
  return choices.filter((_, index) => picked.includes(index)).map(({ value }) => value);
}
