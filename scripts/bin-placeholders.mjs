// pnpm warns about each workspace command that it cannot link because it is not built yet. An
// install therefore begins by putting a placeholder there (`add`) and ends by deleting it (`remove`).
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { publicPackages } from "./public-packages.mjs";

const PLACEHOLDER = '#!/usr/bin/env node\nthrow new Error("Not built yet. Run: pnpm build");\n';

for (const { folder, manifest } of publicPackages()) {
  for (const bin of Object.values(manifest.bin ?? {}).map((path) => join(folder, path))) {
    if (process.argv[2] === "add" && !existsSync(bin)) {
      mkdirSync(dirname(bin), { recursive: true });
      writeFileSync(bin, PLACEHOLDER);
    } else if (process.argv[2] === "remove" && existsSync(bin)) {
      if (readFileSync(bin, "utf8") === PLACEHOLDER) rmSync(bin);
    }
  }
}
