import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { revealInvisible, UsageError, UserError } from "@mcp-cards/core";
import { parseCitation } from "../memory/citations/citation.js";
import { FactInputSchema } from "../memory/fact-input.js";
import { isPlainId } from "../memory/ids.js";
import { factLine } from "../memory/listing.js";
import type { Memory } from "../memory/memory.js";
import type { Fact, Scope } from "../memory/store.js";
import { memoryOf, say } from "./terminal.js";

interface WriteFlags {
  scope: Scope;
  id?: string;
  tag?: string[];
  file?: string[];
  expires?: string;
  replaces?: string;
  pin?: boolean;
}

const describe = (fact: Fact): string => factLine(fact).slice(2);

export async function requireFact(memory: Memory, id: string): Promise<Fact> {
  const found = await memory.get(id);
  if (found) return found;
  const near = (await memory.suggestions(id)).map((fact) => fact.id);
  throw new UserError({
    code: "fact_not_found",
    message: `No fact has the id ${JSON.stringify(id)}, so nothing was changed.`,
    next:
      near.length > 0
        ? revealInvisible(`Near it: ${near.join(", ")}.`)
        : 'Find the id with "context-card memory search".',
  });
}

export const add = (words: string[], flags: WriteFlags): Promise<void> =>
  write(words, flags, false);

async function write(words: string[], flags: WriteFlags, isAmendment: boolean): Promise<void> {
  const { id, tag: tags, expires, replaces, pin: pinned } = flags;
  // On the command line, paths are relative to the working directory.
  const files = flags.file?.map((one) =>
    existsSync(parseCitation(one).path) ? resolve(one) : one,
  );
  const note = FactInputSchema.safeParse({
    id,
    text: words.join(" "),
    tags,
    files,
    expires,
    replaces,
    pinned,
  });
  if (!note.success) {
    const faults = note.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`);
    throw new UsageError({
      code: "invalid_arguments",
      message: `Not remembered: ${faults.join("; ")}.`,
      next: "Correct that, and try again.",
    });
  }
  const memory = await memoryOf(flags);
  const { fact, overwritten, replaced, similar } = await memory.remember({
    ...note.data,
    isAmendment,
  });
  say(`Remembered ${describe((await memory.get(fact.id)) ?? fact)}`);
  if (overwritten) say(`It said: ${overwritten.text}`);
  if (replaced) say(`It replaces ${describe(replaced)}`);
  if (!similar) return;
  say(`On the same subject: ${describe(similar)}`);
  const scope = flags.scope === "personal" ? " --scope personal" : "";
  say(
    `To replace that: context-card memory edit ${idArgument(fact.id)} --replaces ${idArgument(similar.id)}${scope}`,
  );
}

const idArgument = (id: string): string => (isPlainId(id) ? id : "ID");

export async function edit(id: string, words: string[], flags: WriteFlags): Promise<void> {
  const { text } = await requireFact(await memoryOf(flags), id);
  await write(words.length > 0 ? words : [text], { ...flags, id }, words.length === 0);
}

export const pin =
  (isPinned: boolean) =>
  async (ids: string[], flags: { scope: Scope }): Promise<void> => {
    const memory = await memoryOf(flags);
    for (const id of ids) await requireFact(memory, id);
    for (const fact of await memory.pin(ids, isPinned))
      say(`${isPinned ? "Pinned" : "Unpinned"} ${describe(fact)}`);
  };
