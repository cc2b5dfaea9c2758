// pnpm links the commands when it installs, which is before the first build, and warns of each one
// that is missing. So until the build replaces it, each is a file that says to build.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { publicPackages } from "./public-packages.mjs";

const NOT_BUILT = `#!/usr/bin/env node
console.error('This command is not built yet. Run "pnpm build" in the repository.');
process.exit(2);
`;

for (const { folder, manifest } of publicPackages()) {
  for (const bin of Object.values(manifest.bin ?? {})) {
    const path = join(folder, bin);
    if (existsSync(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, NOT_BUILT);
  }
}
