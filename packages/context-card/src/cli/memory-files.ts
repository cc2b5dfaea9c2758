// The memory commands that work on whole files.
import { posix, resolve } from "node:path";
import { counted, formatCount, UsageError } from "@mcp-cards/core";
import { realPathOf } from "@mcp-cards/core/internal";
import { subfoldersWithFile } from "../memory/fafm/locations.js";
import { type Host, memoryOfHost } from "../memory/import/hosts.js";
import { planImport } from "../memory/import/import.js";
import { factLine } from "../memory/listing.js";
import { gather } from "../memory/merge/gather.js";
import { resolveConflict } from "../memory/merge/resolve.js";
import { currentOrigin } from "../memory/origin.js";
import type { Scope } from "../memory/store.js";
import { fileToWrite, relativeName } from "../project/files.js";
import { collectProblem } from "../project/problems.js";
import { MEMORY_FILE } from "../sources.js";
import { currentProject, printLines, say } from "./terminal.js";

export async function resolveConflicts(): Promise<void> {
  const project = await currentProject();
  const done: string[] = [];
  for (const folder of ["", ...subfoldersWithFile(project)]) {
    const file = fileToWrite(project.root, posix.join(folder, MEMORY_FILE));
    const lines = (await resolveConflict(project.root, file)) ?? [];
    for (const line of lines) say(line);
    done.push(...lines);
  }
  if (done.length === 0) say(`${MEMORY_FILE} has no merge conflict.`);
}

export async function gatherFolders(named: string[]): Promise<void> {
  const project = await currentProject();
  const found = subfoldersWithFile(project);
  const folders =
    named.length > 0
      ? named.map((path) => relativeName(project.root, realPathOf(resolve(path))))
      : found;
  const problems: string[] = [];
  for (const folder of folders) {
    if (found.includes(folder))
      await collectProblem(problems, async () => say(await gather(project.root, folder)));
    else problems.push(`"${folder}" is not a subfolder with a project.fafm.`);
  }
  for (const problem of problems) say(problem);
  if (folders.length === 0) say("No subfolder has a project.fafm.");
  if (problems.length > 0) process.exitCode = 1;
}

export async function importFile(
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
  const project = await currentProject();
  const paths = flags.from ? memoryOfHost(flags.from, project.root) : [path ?? ""];
  const { commit, author } = currentOrigin(project);
  const memory = await project.memory(flags.scope);
  const { store } = memory;
  const tags = flags.tag ?? [];
  const seen = await store.list();
  let plan = planImport(paths, seen, tags);
  if (!flags.dryRun) {
    await memory.exclusively(async (list) => {
      // Planning is slow, so it is repeated under the lock only if the facts changed meanwhile.
      const current = await list.list();
      if (current.length !== seen.length || current.some((fact, at) => fact !== seen[at]))
        plan = planImport(paths, current, tags);
      await list.put(plan.facts.map((fact) => (fact.date ? { commit, author, ...fact } : fact)));
    });
  }
  const { facts, known, refused } = plan;
  if (flags.dryRun) printLines(facts.map((fact) => factLine(fact)));
  for (const reason of refused) say(`Left out: ${reason}`);
  say(
    `${flags.dryRun ? "Would import" : "Imported"} ${counted(facts.length, "fact")} into ${store.source}, which had ${formatCount(known)} already.`,
  );
  if (refused.length > 0) process.exitCode = 1;
}
