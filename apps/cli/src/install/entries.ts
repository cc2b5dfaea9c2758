import { resolve } from "node:path";
import { UsageError } from "@mcp-cards/core";
import type { StdioEntry } from "@mcp-cards/hosts";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import type { Scope } from "../configured.js";
import { SECRET_NAME } from "../output.js";
import { binOf } from "../packages.js";
import { LAUNCHER, type ServerName } from "../servers.js";
import { isTemporary, lastingFolder } from "./lasting.js";

export const ROOT_VARIABLE = "MCP_CONTEXT_CARD_ROOT";
const FOLDER_VARIABLE = /^(?:MCP_CONTEXT_CARD_ROOT|ROLECARD_MCP_\w+_DIR)$/;

export interface EntryFlags {
  scope: Scope;
  together?: boolean;
  env?: string[];
}

/** A variable with one of these prefixes goes to that server alone. */
const PREFIXES: Record<string, ServerName> = {
  MCP_CONTEXT_CARD_: "context-card",
  ROLECARD_: "rolecard",
  AGENT_CARD_: "agent-card",
  CONFORMANCE_: "conformance",
};

const isFor = (servers: ServerName[], variable: string): boolean =>
  Object.entries(PREFIXES).every(
    ([prefix, server]) => !variable.startsWith(prefix) || servers.includes(server),
  );

/** Absolute paths start under a desktop app's bare PATH, and on Windows without a shell. */
export function entriesFor(servers: ServerName[], flags: EntryFlags): StdioEntry[] {
  if (isTemporary(process.execPath)) {
    throw new UsageError({
      code: "temporary_node",
      message: `This Node, ${process.execPath}, is in a temporary cache.`,
      next: "Run the launcher with a Node that is installed.",
    });
  }
  // Some hosts start servers outside the project, and name no roots.
  const project = flags.scope === "project" ? [[ROOT_VARIABLE, process.cwd()] as const] : [];
  const given = (flags.env ?? []).map(parseVariable);
  const [stray] = given.find(([variable]) => !isFor(servers, variable)) ?? [];
  if (stray) {
    throw new UsageError({
      code: "invalid_variable",
      message: `${stray} is a setting of a server that is not being installed.`,
      next: "Name that server too, or leave the setting out.",
    });
  }
  const entry = (name: string, args: string[], served: ServerName[]): StdioEntry => {
    const own = [...project, ...given].filter(([variable]) => isFor(served, variable));
    return { name, command: process.execPath, args, env: Object.fromEntries(own) };
  };
  if (flags.together) {
    return [entry(LAUNCHER, [binOf(lastingFolder(LAUNCHER)), "serve", ...servers], servers)];
  }
  return servers.map((name) => {
    // context-card alone turns to HTTP when it inherits a PORT.
    const transport = name === "context-card" ? ["--stdio"] : [];
    return entry(name, [binOf(lastingFolder(name)), ...transport], [name]);
  });
}

function parseVariable(setting: string): readonly [string, string] {
  const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(setting) ?? [];
  if (name === undefined || value === undefined) {
    const next = "Write it as --env NAME=VALUE.";
    throw new UsageError({ code: "invalid_variable", message: "--env has no NAME=.", next });
  }
  const hasPassword = URL.canParse(value) && new URL(value).password !== "";
  if (!SECRET_NAME.test(name) && hideTokens(value) === value && !hasPassword) {
    // The host will start the server in some other folder than this one.
    const isRelative = FOLDER_VARIABLE.test(name) && /^[^~${%]/.test(value);
    return [name, isRelative ? resolve(process.cwd(), value) : value];
  }
  throw new UsageError({
    code: "secret_refused",
    message: `${name} looks like a secret, and config files get shared and committed.`,
    next: "Leave it out. For the mailbox, run `mcp-cards agent-card login`.",
  });
}
