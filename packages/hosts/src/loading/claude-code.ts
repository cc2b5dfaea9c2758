import { join, sep } from "node:path";
import { readSettings } from "../config-file.js";
import type { Host } from "../host.js";
import { claudeCodeFile, claudeCodeFolder } from "../locations.js";
import { mainWorktree } from "../repository.js";
import { json } from "../syntax/json.js";
import { listsName, valueAt } from "../values.js";

/** Where Claude Code keeps what one person chose for the project around `folder`. */
export const projectKeys = (folder: string): string[] => [
  "projects",
  mainWorktree(folder).replaceAll(sep, "/"),
];

export const claudeCodeObstacle: Host["obstacle"] = (start, { scope }, name) => {
  const project = valueAt(readSettings(claudeCodeFile(), json), ...projectKeys(start));
  if (listsName(valueAt(project, "disabledMcpServers"), name)) {
    const fix = "Enable it with /mcp in Claude Code.";
    return { kind: "off", message: "It is switched off for this project.", fix };
  }
  if (scope !== "project") return undefined;

  const files = [
    join(claudeCodeFolder(), "settings.json"),
    join(start, ".claude", "settings.json"),
    join(mainWorktree(start), ".claude", "settings.local.json"),
  ];
  const choices = [project, ...files.map((path) => readSettings(path, json))];
  const chosen = (key: string): unknown[] => choices.flatMap((one) => valueAt(one, key));
  if (chosen("disabledMcpjsonServers").includes(name)) {
    const fix = "Take it out of disabledMcpjsonServers, or run: claude mcp reset-project-choices";
    return { kind: "off", message: "It was declined for this project.", fix };
  }
  const isApproved =
    chosen("enabledMcpjsonServers").includes(name) ||
    chosen("enableAllProjectMcpServers").includes(true);
  if (isApproved) return undefined;
  return {
    kind: "asks",
    message: "Claude Code asks before it loads a project's server, except under `claude -p`.",
    fix: "Start `claude` here, and approve it.",
  };
};
