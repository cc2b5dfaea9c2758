import { join } from "node:path";
import { UserError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { findFile } from "../project/files.js";
import { withParents } from "../project/folders.js";
import { INSTRUCTIONS_FILE } from "../sources.js";
import { currentProject, print, say } from "./terminal.js";

interface AuthorFlags {
  check?: boolean;
  stdout?: boolean;
  dryRun?: boolean;
}

// By the state that the block was found in.
const DONE = {
  "no file": "Created",
  "no block": "Added a block of facts to",
  stale: "Refreshed the block of facts in",
};
const FAULTS = {
  "no file": "does not exist",
  "no block": "has no block of facts",
  stale: "no longer matches the repository",
};

export function addAuthorCommand(program: Command): void {
  program
    .command("author")
    .description("write or refresh a block of facts from this repository in AGENTS.md")
    .option("--check", "write nothing; exit with 1 if the block is missing or stale")
    .option("--stdout", "print the block and write nothing")
    .option("--dry-run", "the same as --stdout")
    .action(author);
}

async function author(flags: AuthorFlags): Promise<void> {
  const found = await currentProject();
  // Run in a package that has its own AGENTS.md, the command is about that file.
  const nearest = withParents(found.startFolder).find((folder) =>
    findFile(found.root, `${folder}/${INSTRUCTIONS_FILE}`),
  );
  const project = { ...found, startFolder: "", root: join(found.root, nearest ?? "") };
  const { draftBlock, refreshBlock } = await import("../author/author.js");
  if (!flags.check && (flags.stdout || flags.dryRun)) {
    const { block, problems } = await draftBlock(project.root);
    for (const problem of problems) say(`Warning: ${problem}`);
    return print(`${block}\n`);
  }
  const { name, state, notices } = await refreshBlock(project.root, { write: !flags.check });
  const { scanInstructions } = await import("../instructions/scan.js");
  for (const warning of [...notices, ...scanInstructions(project).warnings])
    say(`Warning: ${warning}`);
  if (state === "current") return say(`${name} is up to date.`);
  if (!flags.check) return say(`${DONE[state]} ${name}.`);
  throw new UserError({
    code: "stale_instructions",
    message: `${name} ${FAULTS[state]}.`,
    next: 'Run "context-card author".',
  });
}
