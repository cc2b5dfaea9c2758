import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

/** A folder holding `files`, removed when the running test ends. */
export function tempFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "mcp-cards-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/**
 * A subfolder of SAMPLES_DIR, an optional collection of other people's real files that cannot be
 * kept in this repository. Tests over it are declared only when it is there.
 */
export function samplesFolder(name: string): string | undefined {
  const folder = process.env.SAMPLES_DIR && join(process.env.SAMPLES_DIR, name);
  return folder && existsSync(folder) ? folder : undefined;
}
