// What shows in an entry and its file, without launching it.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { readText } from "@mcp-cards/core/files";
import { isInVersionFolder, lastingNode } from "@mcp-cards/core/internal";
import type { Reading } from "../configured.js";
import { isTemporary } from "../install/lasting.js";
import { linkedLauncher, linkPath } from "../install/link.js";
import { twinOf } from "../loading.js";
import { isProjectEntry } from "../project-entry.js";
import type { OurEntry } from "../recognise.js";
import { fault, type Problem, warning } from "./findings.js";
import type { Launch } from "./launch.js";
import { findOnPath, isBare } from "./own-program.js";

export function entryProblems(
  place: Reading,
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
  if (place.scope === "project" && script && isAbsolute(script)) {
    problems.push(warning("It holds one machine's paths, so it works for nobody else.", reinstall));
  }
  if (place.host.plainJson && !isPlainJson(place.file.path)) {
    const message = `${place.host.title} expects plain JSON, and may load nothing from this file.`;
    problems.push(warning(message, "Take the comments and trailing commas out of it."));
  }
  const unread = (key: string): Problem =>
    warning(
      `${place.host.title} is not known to read ${key}, so this check went without it.`,
      "Use absolute paths, and put settings among the entry's own variables.",
    );
  if (ours.cwd && !place.host.readsCwd) problems.push(unread("cwd"));
  if (ours.envFile && !place.host.readsEnvFile) problems.push(unread("envFile"));
  const twin = twinOf(place, ours);
  if (twin) problems.push(warning(`${twin} offers the same tools.`, "Delete one of the two."));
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
