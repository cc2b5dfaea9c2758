import { resolve } from "node:path";
import { counted, formatCount } from "@mcp-cards/core";
import { type Command, Option, repeatable, wholeNumber } from "@mcp-cards/core/cli";
import { isStale } from "../memory/citations/check.js";
import { hasExpired } from "../memory/expiry.js";
import { DEFAULT_PAGE_SIZE } from "../memory/fact-input.js";
import { factLine } from "../memory/listing.js";
import { mergeFiles } from "../memory/merge/driver.js";
import { setUpGit } from "../memory/merge/git.js";
import { SCOPES, type Scope } from "../memory/store.js";
import { add, edit, pin, requireFact } from "./memory-edits.js";
import { gatherFolders, importFile, resolveConflicts } from "./memory-files.js";
import { currentProject, memoryOf, print, printLines, say } from "./terminal.js";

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
    .action(async () => say(await setUpGit((await currentProject()).root, process.argv[1] ?? "")));
  memory
    .command("merge <base> <ours> <theirs>")
    .description("the merge driver that git runs; the result replaces <ours>")
    .action(mergeFiles);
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
  printLines(
    facts.map((fact) => factLine(fact, Infinity) + (hasExpired(fact, now) ? " (expired)" : "")),
  );
  const found = counted(total, query ? "matching fact" : "fact");
  say(`${formatCount(facts.length)} of ${found} in ${memory.store.source}.`);
  const notice = (await memory.store.describe?.())?.notice;
  if (notice) say(notice);
  for (const warning of memory.store.warnings?.() ?? []) say(warning);
}

async function forget(ids: string[], flags: { scope: Scope }): Promise<void> {
  const memory = await memoryOf(flags);
  for (const id of ids) await requireFact(memory, id);
  for (const id of ids) {
    const fact = await memory.forget(id);
    if (fact) say(`Forgot ${factLine(fact, Infinity).slice(2)}`);
  }
}

async function check(flags: { scope: Scope }): Promise<void> {
  const memory = await memoryOf(flags);
  const cited = (await memory.search({ limit: Infinity })).facts.filter(({ files }) => files);
  const stale = cited.filter(isStale);
  printLines(stale.map((fact) => factLine(fact)));
  say(
    `Stale: ${formatCount(stale.length)} of ${counted(cited.length, "fact")} with citations in ${memory.store.source}.`,
  );
  if (stale.length > 0)
    say('Correct each with "context-card memory edit ID [TEXT] --file PATH:LINES", or forget it.');
  for (const warning of memory.store.warnings?.() ?? []) say(warning);
  if (stale.length > 0) process.exitCode = 1;
}
