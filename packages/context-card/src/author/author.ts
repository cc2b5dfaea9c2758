import { UserError } from "@mcp-cards/core";
import { encodeText, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { readInstructionText } from "../instructions/document.js";
import { assertUnchanged } from "../project/concurrent-save.js";
import { fileToWrite, findFile } from "../project/files.js";
import { damagedFile } from "../project/parse-errors.js";
import { CLAUDE_FILES, INSTRUCTIONS_FILE } from "../sources.js";
import { locateBlock, withMarkers } from "./block.js";
import { draft } from "./draft.js";
import { gatherFacts } from "./facts/gather.js";

export interface Draft {
  block: string;
  /** Whether project.faf gave a goal, an audience or a reason. */
  hasIntent: boolean;
  fileExists: boolean;
  problems: string[];
}

/** The block that `refreshBlock` would write. */
export async function draftBlock(root: string): Promise<Draft> {
  const facts = await gatherFacts(root);
  const file = fileToWrite(root, INSTRUCTIONS_FILE);
  const text = readInstructionText(file)?.text;
  return {
    block: withMarkers(draft(facts, !locateBlock(text ?? "", file.name).hasTitle)),
    hasIntent: facts.intent !== undefined,
    fileExists: text !== undefined,
    problems: [
      ...facts.problems,
      ...facts.notices,
      ...(text === undefined ? claudeMdNotice(root) : []),
    ],
  };
}

export interface Refresh {
  name: string;
  /** The block's state before this run. */
  state: "no file" | "no block" | "stale" | "current";
  notices: string[];
}

export async function refreshBlock(root: string, { write }: { write: boolean }): Promise<Refresh> {
  const facts = await gatherFacts(root);
  if (facts.problems.length > 0) {
    throw new UserError({
      code: "damaged_file",
      message: facts.problems.join(" "),
      next: "The block of facts would be incomplete, so it was left as it is.",
    });
  }
  const file = fileToWrite(root, INSTRUCTIONS_FILE);
  const { path, name } = file;
  const refresh = async (): Promise<Refresh> => {
    const saved = readInstructionText(file);
    const { current, hasTitle, withBlock } = locateBlock(saved?.text ?? "", name);
    const block = withMarkers(draft(facts, !hasTitle));
    const state = saved ? stateOf(current, block) : "no file";
    const notices = [...facts.notices, ...(write && !saved ? claudeMdNotice(root) : [])];
    if (write && state !== "current") {
      const text = withBlock(block);
      if (locateBlock(text, name).current !== block)
        throw damagedFile(name, "it ends inside a code block or a comment");
      await writeFileAtomic(path, saved ? encodeText(text, saved.encoding) : text, {
        beforeReplace: () =>
          assertUnchanged(file, () => readInstructionText(file)?.text === saved?.text),
      });
    }
    return { name, state, notices };
  };
  return write ? withFileLock(path, refresh) : refresh();
}

function stateOf(found: string | undefined, wanted: string): Refresh["state"] {
  if (!found) return "no block";
  return found === wanted ? "current" : "stale";
}

const claudeMdNotice = (root: string): string[] =>
  CLAUDE_FILES.filter((name) => findFile(root, name)).map(
    (name) => `An AGENTS.md takes the place of ${name}. To keep both, add the line @${name} to it.`,
  );
