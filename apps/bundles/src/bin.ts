import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { FORMATS } from "./formats.js";
import { stdioServers } from "./server.js";

const repository = fileURLToPath(new URL("../../..", import.meta.url));
const servers = stdioServers(join(repository, "packages"));

for (const [format, filesOf] of Object.entries(FORMATS)) {
  const folder = join(repository, "dist", format);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, data] of Object.entries(filesOf(servers))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
  console.log(`Packed ${servers.length} servers in ${folder}`);
}
