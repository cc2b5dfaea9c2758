import { existsSync } from "node:fs";
import { join } from "node:path";
import { userDataPath } from "@mcp-cards/core/files";
import { realPathOf, resolvePathSetting } from "@mcp-cards/core/internal";
import { quoted, usageRefusal } from "./language.js";

export interface RolecardOptions {
  /** The folder of cards. Defaults to `ROLECARD_MCP_ROLES_DIR`, else the user's data folder. */
  rolesDir?: string;
  /** Holds the chosen roles and the backups. Defaults to `ROLECARD_MCP_STATE_DIR`, else likewise. */
  stateDir?: string;
  /** The project's folder, or "off". Defaults to `ROLECARD_MCP_PROJECT`, else where the host started. */
  project?: string;
}

export interface Folders {
  roles: string;
  state: string;
}

const DEFAULT_PORT = 7182;

export const defaultRolesFolder = (): string => userDataPath("rolecard", "roles");

function pathSetting(name: string, value: string | undefined): string | undefined {
  return value ? resolvePathSetting(name, value) : undefined;
}

const fromEnvironment = (name: string): string | undefined => pathSetting(name, process.env[name]);

export function foldersOf({ rolesDir, stateDir }: RolecardOptions): Folders {
  return {
    roles:
      pathSetting("--roles-dir", rolesDir) ??
      fromEnvironment("ROLECARD_MCP_ROLES_DIR") ??
      rolesInDataFolder() ??
      defaultRolesFolder(),
    state:
      pathSetting("--state-dir", stateDir) ??
      fromEnvironment("ROLECARD_MCP_STATE_DIR") ??
      userDataPath("rolecard", "state"),
  };
}

// rolecard-mcp's README names this variable, without saying whether it is `roles` or its parent.
function rolesInDataFolder(): string | undefined {
  const folder = fromEnvironment("ROLECARD_MCP_DATA_DIR");
  return folder && existsSync(join(folder, "roles")) ? join(folder, "roles") : folder;
}

/** The project that the person has named, false for none, or undefined to look for one. */
export function projectSetting({ project }: RolecardOptions): string | false | undefined {
  const value = (project || process.env.ROLECARD_MCP_PROJECT)?.trim();
  if (!value) return undefined;
  return (
    value.toLowerCase() !== "off" && realPathOf(resolvePathSetting("ROLECARD_MCP_PROJECT", value))
  );
}

/** The API's port, or undefined when it is turned off. */
export function portOf(flag?: string): number | undefined {
  const value = (flag ?? process.env.ROLECARD_MCP_HTTP_PORT)?.trim() || String(DEFAULT_PORT);
  if (value.toLowerCase() === "off") return undefined;
  if (/^\d+$/.test(value) && Number(value) < 2 ** 16) return Number(value);
  const name = flag === undefined ? "ROLECARD_MCP_HTTP_PORT" : "--port";
  throw usageRefusal(
    "invalid_port",
    [`${name} is ${quoted(value)}, not a port.`, 'Give a number up to 65535, or "off".'],
    [`${name} 的值 ${quoted(value)} 不是端口。`, '请填写不超过 65535 的数字，或 "off"。'],
  );
}
