import { posix, resolve } from "node:path";
import { counted, formatCount, revealInvisible, UsageError } from "@mcp-cards/core";
import { type Command, Option, repeatable, wholeNumber } from "@mcp-cards/core/cli";
import { realPathOf } from "@mcp-cards/core/internal";
import { isStale } from "../memory/citations/check.js";
import { hasExpired } from "../memory/expiry.js";
import type { Host } from "../memory/import/hosts.js";
import { DEFAULT_PAGE_SIZE } from "../memory/limits.js";
import { factLine } from "../memory/listing.js";
import { SCOPES, type Scope } from "../memory/store.js";
import { nameIn, placeFor } from "../project/files.js";
import { noting } from "../project/problems.js";
import { MEMORY_FILE } from "../sources.js";
import { add, edit, existing, pin } from "./memory-edits.js";
import { currentProject, memoryOf, print, say } from "./terminal.js";

interface ListFlags {
  scope: Scope;
  tag?: string[];
  path?: string;
  limit?: number;
  json?: boolean;
}

export function addMemoryCommands(program: Command): void {
  const memory = program
    .command("memory")
    .description("read, change, check, import and merge remembered facts");
  const scoped = (usage: string, description: string): Command =>
    memory
      .command(usage)
      .description(description)
      .addOption(new Option("--scope <scope>", "which memory").choices(SCOPES).default("project"));
  const listing = (usage: string, description: string): Command =>
    scoped(usage, description)
      .option("--tag <tag>", "only facts with this tag; may be repeated", repeatable)
      .option("--path <path>", "only facts that cite this file or folder")
      .option("--limit <count>", "show at most this many", wholeNumber(1))
      .option("--json", "print JSON");
  const writing = (usage: string, description: string): Command =>
    scoped(usage, description)
      .option("--tag <tag>", "a tag; may be repeated", repeatable)
      .option(
        "--file <file>",
        "code that it is about, as src/pay.js:1-4; may be repeated",
        repeatable,
      )
      .option("--expires <when>", "YYYY-MM-DD, a period such as 30d, or never")
      .option("--replaces <id>", "the fact that this one overrules");

  listing("list", "print every fact, newest first, expired and replaced ones too").action(
    (flags: ListFlags) => list(undefined, flags),
  );
  listing("search <words...>", `print the ${DEFAULT_PAGE_SIZE} best matches`).action(
    (words: string[], flags: ListFlags) =>
      list(words.join(" "), { limit: DEFAULT_PAGE_SIZE, ...flags }),
  );
  writing("add <text...>", "remember a fact")
    .option("--id <id>", "its id; by default one is made from the text")
    .option("--pin", "start every conversation with it")
    .action(add);
  writing("edit <id> [text...]", "change a fact's text, or only what the flags give").action(edit);
  scoped("pin <ids...>", "start every conversation with these facts").action(pin(true));
  scoped("unpin <ids...>", "undo pin").action(pin(false));
  scoped("forget <ids...>", "delete the facts with these ids").action(forget);
  scoped(
    "check",
    "list the facts whose cited code has changed or is gone, and exit with 1 if any",
  ).action(check);
  scoped(
    "import [path]",
    "add facts from Markdown bullets, a host's memory folder, a .fafm or server-memory's JSONL",
  )
    .addOption(
      new Option(
        "--from <host>",
        "find that host's memory; it is private, so the scope is personal unless given",
      )
        .choices(["claude-code", "gemini-cli"])
        .implies({ scope: "personal" }),
    )
    .option("--tag <tag>", "give every fact this tag; may be repeated", repeatable)
    .option("--dry-run", "print the facts and store nothing")
    .action(importFile);
  memory
    .command("gather [folders...]")
    .description("move the facts of subfolders' project.fafm files into the project's")
    .action(gatherFolders);
  memory
    .command("resolve")
    .description("settle a merge conflict in project.fafm, keeping the facts of both sides")
    .action(resolveConflicts);
  memory
    .command("setup-git")
    .description("make git merge project.fafm fact by fact in this clone")
    .action(async () => {
      const { setUpGit } = await import("../memory/merge/git.js");
      say(await setUpGit((await currentProject()).root, process.argv[1] ?? ""));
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
    path: flags.path && resolve(flags.path),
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
  for (const id of ids) await existing(memory, id);
  for (const id of ids) {
    const fact = await memory.forget(id);
    if (fact) say(`Forgot ${factLine(fact, Infinity).slice(2)}`);
  }
}

async function check(flags: { scope: Scope }): Promise<void> {
  const memory = await memoryOf(flags);
  const cited = (await memory.search({ limit: Infinity })).facts.filter(({ files }) => files);
  const stale = cited.filter(isStale);
  print(stale.map((fact) => `${revealInvisible(factLine(fact))}\n`).join(""));
  say(
    `Stale: ${formatCount(stale.length)} of ${counted(cited.length, "fact")} with citations in ${memory.store.source}.`,
  );
  if (stale.length > 0)
    say('Correct each with "context-card memory edit ID [TEXT] --file PATH:LINES", or forget it.');
  for (const warning of memory.store.warnings?.() ?? []) say(warning);
  if (stale.length > 0) process.exitCode = 1;
}

async function resolveConflicts(): Promise<void> {
  const { subfoldersWithFile } = await import("../memory/fafm/locations.js");
  const { resolveConflict } = await import("../memory/merge/resolve.js");
  const project = await currentProject();
  const done: string[] = [];
  for (const folder of ["", ...subfoldersWithFile(project)]) {
    const file = placeFor(project.root, posix.join(folder, MEMORY_FILE));
    const lines = (await resolveConflict(project.root, file)) ?? [];
    for (const line of lines) say(line);
    done.push(...lines);
  }
  if (done.length === 0) say(`${MEMORY_FILE} has no merge conflict.`);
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
  path: string | undefined,
  flags: { scope: Scope; from?: Host; tag?: string[]; dryRun?: boolean },
): Promise<void> {
  if (Boolean(path) === Boolean(flags.from)) {
    throw new UsageError({
      code: "invalid_arguments",
      message: "import takes either a path or --from.",
      next: "Give one of them.",
    });
  }
  const { memoryOfHost } = await import("../memory/import/hosts.js");
  const { originIn } = await import("../memory/origin.js");
  const project = await currentProject();
  const paths = flags.from ? memoryOfHost(flags.from, project.root) : [path ?? ""];
  const { commit, author } = originIn(project);
  const { planImport } = await import("../memory/import/import.js");
  const memory = await memoryOf(flags);
  const { store } = memory;
  const tags = flags.tag ?? [];
  const seen = await store.list();
  let plan = planImport(paths, seen, tags);
  if (!flags.dryRun) {
    await memory.exclusively(async (list) => {
      // Planning is slow, so other writers wait for it only if one of them has come between.
      const current = await list.list();
      if (current.length !== seen.length || current.some((fact, at) => fact !== seen[at]))
        plan = planImport(paths, current, tags);
      await list.put(plan.facts.map((fact) => (fact.date ? { commit, author, ...fact } : fact)));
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
