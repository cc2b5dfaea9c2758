#!/usr/bin/env node
import { pathToFileURL } from "node:url";
import type { Scope } from "@mcp-cards/hosts";
import { binOf, findPackage } from "./packages.js";
import { FROM_PROJECT, resolveProjectFolders } from "./project-entry.js";
import { isCommandName, isServerName } from "./servers.js";

/** The build works these out, so that a launch need not load the servers' manifests. */
declare const FOLDER_VARIABLES: string;

if (process.argv[2] === FROM_PROJECT) {
  process.argv.splice(2, 1);
  await resolveProjectFolders(FOLDER_VARIABLES.split(","));
}

const args = process.argv.slice(2);
const [first = "", ...rest] = args;
const folder = isCommandName(first) ? findPackage(first) : undefined;

if (folder) {
  // Servers write their own script's path into other programs' settings.
  process.argv.splice(1, 2, binOf(folder));
  await import(pathToFileURL(binOf(folder)).href);
} else if (first === "serve" && rest.length > 0 && rest.every(isServerName)) {
  // A host's launch goes straight to serving, without loading the command-line parser.
  await (await import("./serve/compose.js")).serveOnStdio(rest);
} else if (first === "hook" && !process.stdin.isTTY) {
  const [host = "", scope = ""] = rest;
  await (await import("./hook.js")).runHook(host, scope as Scope);
} else {
  await (await import("./program.js")).runLauncher(args);
}
