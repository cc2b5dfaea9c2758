import { resolve } from "node:path";
import { counted, formatCount, revealInvisible, UserError } from "@mcp-cards/core";
import { type Command, Option, repeatable, wholeNumber } from "@mcp-cards/core/cli";
import { realPathOf } from "@mcp-cards/core/files";
import { hasExpired } from "../memory/expiry.js";
import { DEFAULT_PAGE_SIZE } from "../memory/limits.js";
import { factLine } from "../memory/listing.js";
import type { Memory } from "../memory/memory.js";
import { SCOPES, type Scope } from "../memory/store.js";
import { nameIn } from "../project/files.js";
import { noting } from "../project/problems.js";
import { currentProject, print, say } from "./terminal.js";

interface ListFlags {
  scope: Scope;
  tag?: string[];
  limit?: number;
  json?: boolean;
}

const memoryOf = async ({ scope }: { scope: Scope }): Promise<Memory> =>
  (await currentProject()).memory(scope);

export function addMemoryCommands(program: Command): void {
  const memory = program
    .command("memory")
    .description("list, search, forget, import and merge remembered facts");
  const scoped = (usage: string, description: string): Command =>
    memory
      .command(usage)
      .description(description)
      .addOption(new Option("--scope <scope>", "which memory").choices(SCOPES).default("project"));
  const listing = (usage: string, description: string): Command =>
    scoped(usage, description)
      .option("--tag <tag>", "only facts with this tag; may be repeated", repeatable)
      .option("--limit <count>", "show at most this many", wholeNumber(1))
      .option("--json", "print JSON");

  listing("list", "print every fact, newest first, expired ones too").action((flags: ListFlags) =>
    list(undefined, flags),
  );
  listing("search <words...>", `print the ${DEFAULT_PAGE_SIZE} best matches`).action(
    (words: string[], flags: ListFlags) =>
      list(words.join(" "), { limit: DEFAULT_PAGE_SIZE, ...flags }),
  );
  scoped("forget <ids...>", "delete the facts with these ids").action(forget);
  scoped("import <file>", "add facts from a Markdown bullet list, a .fafm or server-memory's JSONL")
    .option("--tag <tag>", "give every fact this tag; may be repeated", repeatable)
    .option("--dry-run", "print the facts and store nothing")
    .action(importFile);
  memory
    .command("gather [folders...]")
    .description("move the facts of subfolders' project.fafm files into the project's")
    .action(gatherFolders);
  memory
    .command("setup-git")
    .description("make git merge project.fafm fact by fact in this clone")
    .action(async () => {
      const { setUpGit } = await import("../memory/merge/git.js");
      say(await setUpGit((await currentProject()).root, [process.execPath, process.argv[1] ?? ""]));
    });
  memory
    .command("merge <base> <ours> <theirs>")
    .description("the merge driver that git runs; the result replaces <ours>")
    .action(async (base: string, ours: string, theirs: string) =>
      (await import("../memory/merge/driver.js")).mergeFiles(base, ours, theirs),
    );
}

async function list(query: string | undefined, flags: ListFlags): Promise<void> {
  const memory = await memoryOf(flags);
  const { facts, total } = await memory.search({
    query,
    tags: flags.tag,
    limit: flags.limit ?? Infinity,
    withPast: query === undefined,
  });
  if (flags.json) return print(`${JSON.stringify({ total, facts }, null, 2)}\n`);
  const now = Date.now();
  print(
    facts
      .map(
        (fact) =>
          `${revealInvisible(factLine(fact, Infinity))}${hasExpired(fact, now) ? " (expired)" : ""}\n`,
      )
      .join(""),
  );
  const found = counted(total, query ? "matching fact" : "fact");
  say(`${formatCount(facts.length)} of ${found} in ${memory.store.source}.`);
  const notice = (await memory.store.describe?.())?.notice;
  if (notice) say(notice);
  for (const warning of memory.store.warnings?.() ?? []) say(warning);
}

async function forget(ids: string[], flags: { scope: Scope }): Promise<void> {
  const memory = await memoryOf(flags);
  for (const id of ids) {
    if (await memory.get(id)) continue;
    const near = (await memory.suggestions(id)).map((fact) => fact.id);
    throw new UserError({
      code: "fact_not_found",
      message: `No fact has the id ${JSON.stringify(id)}, so nothing was deleted.`,
      next:
        near.length > 0
          ? revealInvisible(`Near it: ${near.join(", ")}.`)
          : 'Find the id with "context-card memory search".',
    });
  }
  for (const id of ids) {
    const fact = await memory.forget(id);
    if (fact) say(`Forgot ${factLine(fact, Infinity).slice(2)}`);
  }
}

async function gatherFolders(named: string[]): Promise<void> {
  const { subfoldersWithFile } = await import("../memory/fafm/locations.js");
  const { gather } = await import("../memory/merge/gather.js");
  const project = await currentProject();
  const found = subfoldersWithFile(project);
  const folders =
    named.length > 0 ? named.map((path) => nameIn(project.root, realPathOf(resolve(path)))) : found;
  const problems: string[] = [];
  for (const folder of folders) {
    if (found.includes(folder))
      await noting(problems, async () => say(await gather(project.root, folder)));
    else problems.push(`"${folder}" is not a subfolder with a project.fafm.`);
  }
  for (const problem of problems) say(problem);
  if (folders.length === 0) say("No subfolder has a project.fafm.");
  if (problems.length > 0) process.exitCode = 1;
}

async function importFile(
  path: string,
  flags: { scope: Scope; tag?: string[]; dryRun?: boolean },
): Promise<void> {
  const { planImport } = await import("../memory/import/import.js");
  const memory = await memoryOf(flags);
  const { store } = memory;
  const tags = flags.tag ?? [];
  const seen = await store.list();
  let plan = planImport(path, seen, tags);
  if (!flags.dryRun) {
    await memory.exclusively(async (list) => {
      // Planning is slow, so other writers wait for it only if one of them has come between.
      const current = await list.list();
      if (current.length !== seen.length || current.some((fact, at) => fact !== seen[at]))
        plan = planImport(path, current, tags);
      await list.put(plan.facts);
    });
  }
  const { facts, known, refused } = plan;
  if (flags.dryRun) print(facts.map((fact) => `${revealInvisible(factLine(fact))}\n`).join(""));
  for (const reason of refused) say(`Left out: ${reason}`);
  say(
    `${flags.dryRun ? "Would import" : "Imported"} ${counted(facts.length, "fact")} into ${store.source}, which had ${formatCount(known)} already.`,
  );
  if (refused.length > 0) process.exitCode = 1;
}
