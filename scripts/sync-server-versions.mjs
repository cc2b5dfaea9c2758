// Changesets sets each package's version, and this copies it into the package's server.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publicPackages } from "./public-packages.mjs";

for (const { folder, manifest } of publicPackages().filter((one) => one.manifest.mcpName)) {
  const path = join(folder, "server.json");
  const server = JSON.parse(readFileSync(path, "utf8"));
  for (const part of [server, ...server.packages]) part.version = manifest.version;
  writeFileSync(path, `${JSON.stringify(server, null, 2)}\n`);
}
