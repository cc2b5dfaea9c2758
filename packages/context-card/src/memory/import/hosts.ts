// Where hosts keep their own memory of a project.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "@mcp-cards/core";
import { findProjectRoot, isFolder, realPathOf } from "@mcp-cards/core/internal";
import { readJson } from "../../project/files.js";
import { entriesOf, field } from "../../project/values.js";
import { mainWorktreeOf } from "../personal/folder-identity.js";

const PLACES = {
  "claude-code": (root: string): string[] => {
    const home = process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
    return [join(home, "projects", mainWorktreeOf(root).replace(/[^a-zA-Z0-9]/g, "-"), "memory")];
  },
  "gemini-cli": (root: string): string[] => {
    const home = realPathOf(join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"));
    const projects = field(readJson(home, "projects.json"), "projects");
    // It keeps a folder for each place that it was started in.
    const folders = entriesOf(projects)
      .filter(
        ([path]) => isFolder(path) && [realPathOf(path), findProjectRoot(path)].includes(root),
      )
      .map(([, name]) => join(home, "tmp", String(name), "memory"));
    return [...folders, join(home, "GEMINI.md")];
  },
};

export type Host = keyof typeof PLACES;

export function memoryOfHost(host: Host, root: string): string[] {
  const places = PLACES[host](root);
  const found = places.filter((path) => existsSync(path));
  if (found.length > 0) return found;
  throw new UserError({
    code: "nothing_to_import",
    message: `${host} has no memory at ${places.join(" or ")}.`,
    next: "If it keeps its memory elsewhere, give that folder in place of --from.",
  });
}
