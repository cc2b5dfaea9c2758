// The file through which projects' committed entries reach this person's installation.
import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { readText, writeFileAtomic } from "@mcp-cards/core/files";
import { say } from "../output.js";
import { binOf, findPackage } from "../packages.js";
import { FROM_PROJECT, LINK_FILE } from "../project-entry.js";
import { LAUNCHER, SERVER_NAMES } from "../servers.js";
import { ensureStableCopies, stableFolder } from "./stable-copy.js";

export const linkPath = (): string => join(homedir(), LINK_FILE);

export const linkTo = (launcher: string): string =>
  `// Written by "mcp-cards link". The entries that projects commit start their servers here.
const launcher = ${JSON.stringify(launcher)};
if (!require("node:fs").existsSync(launcher)) throw "mcp-cards has moved. Run: mcp-cards link";
process.execArgv = [];
process.argv.splice(1, 0, launcher, "${FROM_PROJECT}");
import(require("node:url").pathToFileURL(launcher).href);
`;

export const linkText = (): string | undefined => readText(linkPath(), { maxBytes: 65_536 })?.text;

export function linkedLauncher(): string | undefined {
  const quoted = /^const launcher = (".*");$/m.exec(linkText() ?? "")?.[1];
  return quoted && JSON.parse(quoted);
}

export async function writeLink(dryRun = false): Promise<void> {
  // A project may name any of the servers.
  await ensureStableCopies([...SERVER_NAMES.filter(findPackage), LAUNCHER], dryRun);
  if (dryRun) return;
  mkdirSync(dirname(linkPath()), { recursive: true });
  await writeFileAtomic(linkPath(), linkTo(binOf(stableFolder(LAUNCHER))));
}

export async function link(): Promise<void> {
  await writeLink();
  say(`Projects' entries now start ${stableFolder(LAUNCHER)}, through ${linkPath()}.`);
}
