// The settings that go into an entry.
import { isAbsolute, relative, resolve, sep } from "node:path";
import { UsageError } from "@mcp-cards/core";
import { briefingSetting, isInside, realPathOf } from "@mcp-cards/core/internal";
import { repositoryRoot, type Scope, type StdioEntry } from "@mcp-cards/hosts";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { serverOfVariable, settingOfVariable } from "../manifests.js";
import { SECRET_NAME } from "../output.js";
import { isPlainPath } from "../project-entry.js";
import type { ServerName } from "../servers.js";

export type Variable = readonly [name: string, value: string];

export function isFor(servers: ServerName[], variable: string): boolean {
  const server = serverOfVariable(variable);
  return !server || servers.includes(server);
}

/** Those of `--env`. */
export function givenVariables(
  servers: ServerName[],
  { env = [], scope }: { env?: string[]; scope: Scope },
): Variable[] {
  return env.map(parseVariable).map(([name, value]) => {
    if (!isFor(servers, name)) {
      throw new UsageError({
        code: "invalid_variable",
        message: `${name} is a setting of a server that is not being installed.`,
        next: "Name that server too, or leave the setting out.",
      });
    }
    if (name === briefingSetting.variable && !["off", "instructions"].includes(value)) {
      const message = `${name} cannot be ${JSON.stringify(value)}.`;
      throw new UsageError({ code: "invalid_variable", message, next: "Use off or instructions." });
    }
    const [server, setting] = [serverOfVariable(name), settingOfVariable(name)];
    if (server && !setting) {
      const message = `${server} has no setting named ${name}.`;
      throw new UsageError({
        code: "invalid_variable",
        message,
        next: `\`mcp-cards ${server} --help\` lists its settings.`,
      });
    }
    // Throws as the server would at launch. A reference to a variable is for the host to fill in.
    if (!/[${%]/.test(value)) setting?.read({ [name]: value });
    if (!setting?.folder || !isPlainPath(value)) return [name, value];
    // The host will start the server in some other folder than this one.
    const path = resolve(process.cwd(), value);
    return [name, (scope === "project" && fromRepositoryRoot(path)) || path];
  });
}

/** The way to a folder in this repository, the same in every clone. Undefined for any other. */
export function fromRepositoryRoot(path: string): string | undefined {
  const [root, real] = [repositoryRoot(process.cwd()), realPathOf(path)];
  if (!root || !isInside(root, real)) return undefined;
  return relative(root, real).replaceAll(sep, "/") || ".";
}

export const machinePaths = ({ env = {} }: StdioEntry): string[] =>
  Object.entries(env)
    .filter(([, value]) => isAbsolute(value))
    .map(([name]) => `${name} is a path on this machine, which a teammate may not have.`);

function parseVariable(setting: string): Variable {
  const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(setting) ?? [];
  if (name === undefined || value === undefined) {
    const next = "Write it as --env NAME=VALUE.";
    throw new UsageError({ code: "invalid_variable", message: "--env has no NAME=.", next });
  }
  const hasPassword = URL.canParse(value) && new URL(value).password !== "";
  const isSecret = settingOfVariable(name)?.secret || SECRET_NAME.test(name);
  if (!isSecret && hideTokens(value) === value && !hasPassword) return [name, value];
  throw new UsageError({
    code: "secret_refused",
    message: `${name} looks like a secret, and config files get shared and committed.`,
    next: "Leave it out. For the mailbox, run `mcp-cards agent-card login`.",
  });
}
