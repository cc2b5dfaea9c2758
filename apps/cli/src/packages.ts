import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { LAUNCHER, npmName, type PackageName } from "./servers.js";

export const binOf = (folder: string): string => join(folder, "dist", "bin.js");

function holds(folder: string, name: PackageName): boolean {
  const manifest = join(folder, "package.json");
  if (!existsSync(binOf(folder)) || !existsSync(manifest)) return false;
  return JSON.parse(readFileSync(manifest, "utf8")).name === npmName(name);
}

// The bundler decides how deep this module lies.
function ownFolder(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) {
    folder = dirname(folder);
  }
  return folder;
}

/** A built package's folder: beside us in a checkout or a git install, or else in node_modules. */
export function findPackage(name: PackageName): string | undefined {
  const own = ownFolder();
  if (name === LAUNCHER) return own;
  const repository = join(own, "..", "..");
  const searched = createRequire(binOf(own)).resolve.paths(npmName(name)) ?? [];
  const candidates = searched.map((modules) => join(modules, npmName(name)));
  if (own === join(repository, "apps", "cli"))
    candidates.unshift(join(repository, "packages", name));
  return candidates.find((folder) => holds(folder, name));
}
