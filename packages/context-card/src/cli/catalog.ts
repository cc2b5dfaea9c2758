import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { aiCatalog, serverEntry, UsageError, UserError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { sharedView } from "../card/shared-view.js";
import { stdioServerCard } from "../discovery/server-info.js";
import { fileToWrite } from "../project/files.js";
import { currentProject, print, say } from "./terminal.js";

const CATALOG_FILE = ".well-known/ai-catalog.json";

interface CatalogFlags {
  baseUrl?: string;
  stdout?: boolean;
}

export function addCatalogCommand(program: Command): void {
  program
    .command("catalog")
    .description(`write ${CATALOG_FILE}, for a static site`)
    .option("--base-url <url>", "where the project's files are published, for absolute links")
    .option("--stdout", "print it and write nothing")
    .action(writeCatalog);
}

async function writeCatalog({ baseUrl, stdout }: CatalogFlags): Promise<void> {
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
    // Memory errors are safe to show here: they go to the terminal, and no catalog is written.
    { ...sharedView(project), showsMemory: true },
    // A link resolves against the catalog's own URL, which is one folder down.
    (_route, name) => `${baseUrl?.replace(/\/+$/, "") ?? ".."}/${name}`,
    problems,
  );
  if (problems.length > 0) {
    throw new UserError({
      code: "damaged_file",
      message: problems.join(" "),
      next: "No catalog was written.",
    });
  }
  const server = { ...serverEntry(catalog.host), data: stdioServerCard };
  const text = `${JSON.stringify(aiCatalog({ ...catalog, entries: [server, ...catalog.entries] }), null, 2)}\n`;
  if (stdout) return print(text);
  const { path } = fileToWrite(project.root, CATALOG_FILE);
  mkdirSync(dirname(path), { recursive: true });
  await withFileLock(path, () => writeFileAtomic(path, text));
  say(`Wrote ${path}.`);
}
