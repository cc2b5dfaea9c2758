import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The folder and manifest of each package that goes to npm. */
export function publicPackages() {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name)))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({
      folder,
      manifest: JSON.parse(readFileSync(join(folder, "package.json"), "utf8")),
    }))
    .filter(({ manifest }) => !manifest.private);
}

/** Those that are servers, each with the built value that describes it. */
export function serverPackages() {
  const servers = publicPackages().filter(({ manifest }) => manifest.exports["./manifest"]);
  return Promise.all(
    servers.map(async (one) => {
      const path = join(one.folder, one.manifest.exports["./manifest"].default);
      return { ...one, server: (await import(pathToFileURL(path).href)).manifest };
    }),
  );
}
