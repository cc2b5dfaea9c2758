import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { addCardFlags, cardOptionsFromFlags, outputCard } from "@mcp-cards/card-renderer/tooling";
import { aiCatalog, SERVER_CARD_TYPE, serverCard, UsageError, UserError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { serverCardMeta, serverInfo } from "../discovery/server-info.js";
import { placeFor } from "../project/files.js";
import { CARD_FILE } from "../sources.js";
import { currentProject, print, say } from "./terminal.js";

const CATALOG_FILE = ".well-known/ai-catalog.json";

export function addProjectCommands(program: Command): void {
  const card = program
    .command("card")
    .description(`write ${CARD_FILE} here and open it; when piped, print it`);
  addCardFlags(card);
  card
    .option("--stdout", "print the page, even at a terminal")
    .option("--save", "write the file, even when piped")
    .option("--markdown", "print a Markdown card instead")
    .option("--no-memory", "show only how many facts there are, for sharing")
    .action(drawCard);
  program
    .command("author")
    .description("write or refresh a block of facts from this repository in AGENTS.md")
    .option("--check", "write nothing; exit with 1 if the block is missing or stale")
    .option("--stdout", "print the block and write nothing")
    .option("--dry-run", "the same as --stdout")
    .action(author);
  program
    .command("init")
    .description("write a starter agent.fafa")
    .option("--domain <domain>", "a domain of yours, for the agent's id")
    .action(async ({ domain }: { domain?: string }) => {
      const { writeStarter } = await import("../identity/starter.js");
      say(
        `Wrote ${await writeStarter((await currentProject()).root, domain)}. Edit it, then run "context-card card".`,
      );
    });
  program
    .command("catalog")
    .description(`write ${CATALOG_FILE}, for a static site`)
    .option("--base-url <url>", "where the project's files are published, for absolute links")
    .option("--stdout", "print it and write nothing")
    .action(writeCatalog);
}

interface CardFlags {
  expanded?: boolean;
  stdout?: boolean;
  save?: boolean;
  markdown?: boolean;
  memory: boolean;
}

async function drawCard(flags: CardFlags): Promise<void> {
  const options = cardOptionsFromFlags(flags);
  const { cardOf, renderHtml, renderMarkdown } = await import("../card/card.js");
  const { card, problems } = await cardOf(await currentProject(), flags.memory ? undefined : 0);
  for (const problem of problems) say(`Warning: ${problem}`);
  const detail = flags.expanded ? "full" : "tldr";
  if (flags.markdown) return print(`${renderMarkdown(card, { detail })}\n`);
  const written = await outputCard(renderHtml(card, options), CARD_FILE, flags);
  if (written) say(`Wrote ${written}.`);
}

async function author(flags: {
  check?: boolean;
  stdout?: boolean;
  dryRun?: boolean;
}): Promise<void> {
  const project = await currentProject();
  const { draftBlock, refreshBlock } = await import("../author/author.js");
  if (!flags.check && (flags.stdout || flags.dryRun)) {
    const { block, problems } = await draftBlock(project.root);
    for (const problem of problems) say(`Warning: ${problem}`);
    return print(`${block}\n`);
  }
  const { name, state, notices } = await refreshBlock(project.root, { write: !flags.check });
  const { survey } = await import("../instructions/survey.js");
  for (const warning of [...notices, ...survey(project).warnings]) say(`Warning: ${warning}`);
  if (state === "current") return say(`${name} is up to date.`);
  if (!flags.check)
    return say(
      `${{ "no file": "Created", "no block": "Added a block of facts to", stale: "Refreshed the block of facts in" }[state]} ${name}.`,
    );
  throw new UserError({
    code: "stale_instructions",
    message: `${name} ${{ "no file": "does not exist", "no block": "has no block of facts", stale: "no longer matches the repository" }[state]}.`,
    next: 'Run "context-card author".',
  });
}

async function writeCatalog({
  baseUrl,
  stdout,
}: {
  baseUrl?: string;
  stdout?: boolean;
}): Promise<void> {
  if (baseUrl !== undefined && !(/^https?:\/\/[^@?#]+$/.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new UsageError({
      code: "invalid_url",
      message: "--base-url is not a plain http or https URL.",
      next: "Give one such as https://example.com/docs.",
    });
  }
  const project = await currentProject();
  const { projectCatalog } = await import("../discovery/catalog.js");
  const problems: string[] = [];
  const catalog = await projectCatalog(
    project,
    (_route, name) => `${baseUrl?.replace(/\/+$/, "") ?? "."}/${name}`,
    problems,
  );
  if (problems.length > 0) {
    throw new UserError({
      code: "damaged_file",
      message: problems.join(" "),
      next: "No catalog was written.",
    });
  }
  const server = {
    namespace: "mcp",
    type: SERVER_CARD_TYPE,
    data: serverCard(serverInfo, { meta: serverCardMeta }),
  };
  const text = `${JSON.stringify(aiCatalog({ ...catalog, entries: [server, ...catalog.entries] }), null, 2)}\n`;
  if (stdout) return print(text);
  const { path } = placeFor(project.root, CATALOG_FILE);
  mkdirSync(dirname(path), { recursive: true });
  await withFileLock(path, () => writeFileAtomic(path, text));
  say(`Wrote ${path}.`);
}
