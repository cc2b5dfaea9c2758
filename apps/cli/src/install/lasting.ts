// A package runner's cache may be emptied at any time, so no entry may point into one.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { userDataPath, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import { packageFolder } from "../package-folder.js";
import { npmName, type PackageName } from "../servers.js";

/** Where npx, pnpm dlx, yarn dlx and bunx unpack what they run. */
const RUNNER_CACHE = /[\\/](?:_npx|dlx|dlx-\d+|bunx-\d+-[^\\/]*)[\\/]/;

export const isTemporary = (path: string): boolean => RUNNER_CACHE.test(path);

/** The folder that an entry for this package should point into. */
export function lastingFolder(name: PackageName): string {
  const folder = packageFolder(name);
  return isTemporary(folder) ? userDataPath("servers", "node_modules", npmName(name)) : folder;
}

/**
 * Installs a package in its lasting folder. Commands are bundled whole, so a copy is complete.
 * Chunks of an earlier version stay, because a server that is running may still load them.
 */
export async function makeLasting(name: PackageName): Promise<void> {
  const [from, to] = [packageFolder(name), lastingFolder(name)];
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
