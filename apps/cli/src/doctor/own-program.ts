// A config file may have come with a clone, so doctor starts only this installation's programs.
import { existsSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { nodeFinderPath, realPathOf } from "@mcp-cards/core/internal";
import { linkPath, linkText, linkTo } from "../install/link.js";
import { copyFolder } from "../install/stable-copy.js";
import { binOf, findPackage } from "../packages.js";
import { isProjectEntry } from "../project-entry.js";
import { isServerName, LAUNCHER, type PackageName, SERVER_NAMES } from "../servers.js";
import type { Launch } from "./launch.js";

/** The arguments that make this Node do what the entry does, or why there are none. */
export type Verification = { args: string[] } | { reason: string; fix?: string };

export function findOnPath({ command, env }: Launch): string | undefined {
  const names = process.platform === "win32" ? [`${command}.exe`, `${command}.cmd`] : [];
  return (env.PATH ?? env.Path ?? "")
    .split(delimiter)
    .flatMap((folder) => [command, ...names].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

export const isBare = (command: string): boolean => basename(command) === command;

const scriptsOf = (name: PackageName): string[] =>
  [findPackage(name), copyFolder(name)].flatMap((folder) =>
    folder ? realPathOf(binOf(folder)) : [],
  );

export function verifyOwnProgram(launch: Launch): Verification {
  const { command, args, cwd } = launch;
  const program = realPathOf(resolve(cwd, isBare(command) ? (findOnPath(launch) ?? "") : command));
  if (scriptsOf(LAUNCHER).includes(program)) return withServeArguments([program], LAUNCHER, args);
  const nodes = [process.execPath, nodeFinderPath()].map(realPathOf);
  if (!/^node(?:\.exe)?$/.test(command) && !nodes.includes(program)) {
    return { reason: `${command} is not the Node of this installation` };
  }
  if (isProjectEntry(args)) {
    const text = linkText();
    return scriptsOf(LAUNCHER).some((script) => text === linkTo(script))
      ? withServeArguments(args.slice(0, 2), LAUNCHER, args.slice(2))
      : { reason: `${linkPath()} leads to another installation`, fix: "Run: mcp-cards link" };
  }
  const [first = "", ...words] = args;
  const script = realPathOf(resolve(cwd, first));
  const name = [LAUNCHER, ...SERVER_NAMES].find((one) =>
    scriptsOf(one as PackageName).includes(script),
  );
  if (name) return withServeArguments([script], name, words);
  return { reason: `${first} is not a script of this installation` };
}

/** Our own commands can also write and delete, so they may be told only to serve. */
function withServeArguments(start: string[], name: string, words: string[]): Verification {
  const [first = "", ...rest] = words;
  const isStdio = (flags: string[]): boolean => flags.every((flag) => flag === "--stdio");
  const launcherServes =
    first === "serve" ? rest.every(isServerName) : isServerName(first) && isStdio(rest);
  if (name === LAUNCHER ? launcherServes : isStdio(words)) return { args: [...start, ...words] };
  return { reason: "it has arguments that `install` does not write" };
}
