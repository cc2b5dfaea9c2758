// Where a command's card goes: to standard output, to a file, or to a browser.
import { lstatSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { UserError } from "@mcp-cards/core";
import type { Command } from "@mcp-cards/core/cli";
import { writeFileAtomic } from "@mcp-cards/core/files";
import { openInBrowser } from "@mcp-cards/core/internal";

export interface OutputFlags {
  /** A file that the person named. */
  output?: string;
  /** Print, even at a terminal. */
  stdout?: boolean;
  /** Write the page's own file, even when piped. */
  save?: boolean;
  /** Defaults to "html". */
  format?: "html" | "markdown";
}

export function addOutputFlags(command: Command): Command {
  const stdout = command.createOption("--stdout", "print it, even at a terminal");
  const format = command.createOption("--format <format>", "what to draw");
  return command
    .option("-o, --output <path>", "write to this file")
    .addOption(stdout.conflicts("output"))
    .addOption(format.choices(["html", "markdown"]).default("html"));
}

/**
 * Prints a drawn card, or writes it and returns the file's path. A page is of no use in a terminal,
 * so there it goes to `pageFile` and is opened.
 */
export async function outputCard(
  drawn: string,
  pageFile: string,
  { output, stdout, save, format = "html" }: OutputFlags,
): Promise<string | undefined> {
  if (output) {
    await writeFileAtomic(output, drawn);
    return resolve(output);
  }
  const { isTTY } = process.stdout;
  if (stdout || format !== "html" || !(isTTY || save)) {
    console.log(drawn.trimEnd());
    return undefined;
  }
  const path = resolve(pageFile);
  await savePage(path, drawn);
  if (isTTY) await openInBrowser(pathToFileURL(path).href);
  return path;
}

/** Writes a page to a file that the program chose, not the person. */
export async function savePage(path: string, page: string): Promise<void> {
  // A cloned repository could use such a link to have any file overwritten.
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UserError({
      code: "link_refused",
      message: `${basename(path)} is a symbolic link, so it is not overwritten.`,
      next: "Delete the link and try again.",
    });
  }
  // No lock: nothing is read first, and a lock's name would be too long for a long name's page.
  await writeFileAtomic(path, page);
}
