// What servers tell the model unasked.
import { toUserError } from "../errors.js";
import type { Features } from "./definition.js";
import type { Awaitable } from "./tool.js";

/** One part's failure is logged, and takes nothing from the others or from the prompt. */
async function gather(
  parts: readonly Features[],
  ask: (part: Features) => Awaitable<string | undefined>,
): Promise<string> {
  const texts = parts.map(async (part) => {
    try {
      return await ask(part);
    } catch (error) {
      console.error(`Left out of the briefing: ${toUserError(error)}`);
      return undefined;
    }
  });
  return (await Promise.all(texts)).filter(Boolean).join("\n\n");
}

export const briefingOf = (parts: readonly Features[]): Promise<string> =>
  gather(parts, (part) => part.briefing?.());

export const notesOf = (parts: readonly Features[], prompt: string): Promise<string> =>
  gather(parts, (part) => part.notesFor?.(prompt));
