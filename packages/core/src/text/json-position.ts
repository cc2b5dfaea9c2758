import { visit } from "jsonc-parser";

/**
 * The offset in `text` at which `JSON.parse` threw `error`, if that can be told. Report this and
 * not the error's message, which quotes the text and so may hold a secret.
 */
export function jsonFaultAt(text: string, error: unknown): number | undefined {
  let position: number | undefined;
  const onError = (_code: unknown, offset: number): never => {
    position = offset;
    throw error;
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // Either the first fault stopped it, or the text is nested too deeply to place one.
  }
  return position;
}
