// A package runner's cache may be emptied at any time, and a version manager deletes a Node's
// global packages with it, so no entry may point into either.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "@mcp-cards/core";
import { userDataPath, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { isInside, isInVersionFolder } from "@mcp-cards/core/internal";
import { say } from "../output.js";
import { packageFolder } from "../package-folder.js";
import { npmName, type PackageName } from "../servers.js";

/** Where npx, pnpm dlx, yarn dlx and bunx unpack what they run. */
const RUNNER_CACHE = /[\\/](?:_npx|dlx|dlx-\d+|bunx-\d+-[^\\/]*)[\\/]/;

export const isTemporary = (path: string): boolean => RUNNER_CACHE.test(path);

export function refuseTemporaryNode(): void {
  if (!isTemporary(process.execPath)) return;
  throw new UsageError({
    code: "temporary_node",
    message: `This Node, ${process.execPath}, is in a temporary cache.`,
    next: "Run the launcher with a Node that is installed.",
  });
}

function isUnstable(folder: string): boolean {
  const globals = join(process.execPath, "..", "..", "lib", "node_modules");
  return isTemporary(folder) || (isInVersionFolder(globals) && isInside(globals, folder));
}

export const copyFolder = (name: PackageName): string =>
  userDataPath("servers", "node_modules", npmName(name));

/** The folder that an entry for this package should point into. */
export function stableFolder(name: PackageName): string {
  const folder = packageFolder(name);
  return isUnstable(folder) ? copyFolder(name) : folder;
}

/** Copies those of the packages that may be deleted where they are. */
export async function ensureStableCopies(names: PackageName[], dryRun = false): Promise<void> {
  for (const name of names.filter((one) => isUnstable(packageFolder(one)))) {
    if (!dryRun) await copyPackage(name);
    say(`${dryRun ? "Would install" : "Installed"} ${name} in ${copyFolder(name)}`);
  }
}

/**
 * Installs a package in its stable folder. Commands are bundled whole, so a copy is complete.
 * Chunks of an earlier version stay, because a server that is running may still load them.
 */
async function copyPackage(name: PackageName): Promise<void> {
  const [from, to] = [packageFolder(name), copyFolder(name)];
  const built = readdirSync(join(from, "dist"), { recursive: true, encoding: "utf8" })
    .filter((file) => file !== "bin.js" && statSync(join(from, "dist", file)).isFile())
    .map((file) => join("dist", file));
  // The command comes last, so that it never names a chunk that is not there yet.
  const files = ["package.json", "LICENSE", ...built, join("dist", "bin.js")];
  mkdirSync(to, { recursive: true });
  await withFileLock(join(to, "package.json"), async () => {
    for (const file of files.filter((one) => existsSync(join(from, one)))) {
      mkdirSync(dirname(join(to, file)), { recursive: true });
      await writeFileAtomic(join(to, file), readFileSync(join(from, file)));
    }
  });
}
