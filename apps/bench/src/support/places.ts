import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This runs from a bundle in dist/.
export const repository = fileURLToPath(new URL("../../..", import.meta.url));

/** One of src/programs, built. */
export const programUrl = (name: string): URL => new URL(`programs/${name}.js`, import.meta.url);

export const binOf = (server: string): string =>
  join(repository, "packages", server, "dist/bin.js");
export const launcher = join(repository, "apps/cli/dist/bin.js");
export const peer = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-memory/dist/index.js"),
);

const scratch = mkdtempSync(join(tmpdir(), "mcp-cards-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

/** A new folder holding `files`, removed when the run ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratch, "run-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** An environment with none of the person's settings, and a home folder of its own. */
export function cleanEnvironment(home = join(scratch, "home")): Record<string, string | undefined> {
  const { PATH, SystemRoot } = process.env;
  return { PATH, SystemRoot, HOME: home, USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home };
}
