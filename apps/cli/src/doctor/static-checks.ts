// The checks of an entry and its file that need no launch.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { readText } from "@mcp-cards/core/files";
import { isInVersionFolder, lastingNode } from "@mcp-cards/core/internal";
import { duplicateOf } from "../entry-status.js";
import type { HostConfig } from "../host-configs.js";
import { linkedLauncher, linkPath } from "../install/link.js";
import { isTemporary } from "../install/stable-copy.js";
import { isProjectEntry } from "../project-entry.js";
import type { OurEntry } from "../recognise.js";
import { fault, type Problem, warning } from "./findings.js";
import type { Launch } from "./launch.js";
import { findOnPath, isBare } from "./own-program.js";

export function staticProblems(
  target: HostConfig,
  ours: OurEntry,
  launch: Launch,
  reinstall: string,
): Problem[] {
  const { entry, script } = ours;
  const paths = [
    ...(isBare(launch.command) ? [] : [resolve(launch.cwd, launch.command)]),
    ...(script ? [resolve(launch.cwd, launch.args[entry.args.indexOf(script)] ?? script)] : []),
  ];
  const problems = paths.flatMap((path) => {
    if (!existsSync(path)) return [fault(`${path} does not exist any more.`, reinstall)];
    return isTemporary(path) ? [warning(`${path} is in a temporary cache.`, reinstall)] : [];
  });
  if (isBare(launch.command) && !findOnPath(launch)) {
    problems.push(
      fault(`${launch.command} is not on the host's PATH (${launch.env.PATH}).`, reinstall),
    );
  }
  if (isInVersionFolder(launch.command) && lastingNode() !== launch.command) {
    problems.push(warning(`${launch.command} will be gone after an upgrade of Node.`, reinstall));
  }
  if (isProjectEntry(entry.args) && !existsSync(linkedLauncher() ?? "")) {
    const message = `The project's entries start ${linkPath()}, which is missing or leads nowhere.`;
    problems.push(fault(message, "Run: mcp-cards link"));
  }
  if (target.scope === "project" && script && isAbsolute(script)) {
    problems.push(warning("It holds one machine's paths, so it works for nobody else.", reinstall));
  }
  if (target.host.plainJson && !isPlainJson(target.file.path)) {
    const message = `${target.host.title} expects plain JSON, and may load nothing from this file.`;
    problems.push(warning(message, "Take the comments and trailing commas out of it."));
  }
  const unread = (key: string): Problem =>
    warning(
      `${target.host.title} is not known to read ${key}, so this check went without it.`,
      "Use absolute paths, and put settings among the entry's own variables.",
    );
  if (ours.cwd && !target.host.readsCwd) problems.push(unread("cwd"));
  if (ours.envFile && !target.host.readsEnvFile) problems.push(unread("envFile"));
  const duplicate = duplicateOf(target, ours);
  if (duplicate)
    problems.push(warning(`${duplicate} offers the same tools.`, "Delete one of the two."));
  return problems;
}

function isPlainJson(path: string): boolean {
  try {
    JSON.parse(readText(path, { maxBytes: Number.POSITIVE_INFINITY })?.text ?? "");
    return true;
  } catch {
    return false;
  }
}
