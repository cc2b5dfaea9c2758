import { existsSync } from "node:fs";
import { join } from "node:path";
import { defineSetting } from "@mcp-cards/core";
import { userDataPath } from "@mcp-cards/core/files";
import { pathSchema, realPathOf, resolvePathSetting } from "@mcp-cards/core/internal";
import { languageSetting, quoted, usageRefusal } from "./language.js";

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

export const settings = {
  rolesDir: defineSetting({
    variable: "ROLECARD_MCP_ROLES_DIR",
    flag: "--roles-dir <folder>",
    description: "The folder of cards.",
    schema: pathSchema,
    defaultDescription:
      "mcp-cards/rolecard/roles in your data folder, where the first run puts example.md",
    folder: true,
    effect: "write",
    prompted: true,
  }),
  // rolecard-mcp's README names this variable, without saying whether it is `roles` or its parent.
  dataDir: defineSetting({
    variable: "ROLECARD_MCP_DATA_DIR",
    description:
      'Used when the above is not set: the folder of cards, or its parent if it holds "roles".',
    schema: pathSchema,
    folder: true,
    effect: "write",
  }),
  stateDir: defineSetting({
    variable: "ROLECARD_MCP_STATE_DIR",
    flag: "--state-dir <folder>",
    description: "The folder of state.",
    schema: pathSchema,
    defaultDescription: "mcp-cards/rolecard/state in your data folder",
    folder: true,
    effect: "write",
  }),
  project: defineSetting({
    variable: "ROLECARD_MCP_PROJECT",
    description:
      'The project\'s folder. "off" gives no project roles, and one current role everywhere.',
    schema: {
      expected: "a path",
      parse: (text, name) => !isOff(text) && realPathOf(resolvePathSetting(name, text)),
    },
    defaultDescription: "the repository that the host started in",
  }),
  port: defineSetting({
    variable: "ROLECARD_MCP_HTTP_PORT",
    flag: "--port <port>",
    description: 'The port of the loopback API, or "off".',
    schema: { expected: "a port", parse: parsePort },
    default: "7182",
    effect: "listen",
    prompted: true,
  }),
  token: defineSetting({
    variable: "ROLECARD_MCP_TOKEN",
    description: "The API's token, in place of the token file.",
    secret: true,
  }),
  language: languageSetting,
};

const isOff = (text: string): boolean => text.toLowerCase() === "off";

function parsePort(text: string, name: string): number | false {
  if (isOff(text)) return false;
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw usageRefusal("invalid_port", name, quoted(text));
}

export const defaultRolesFolder = (): string => userDataPath("rolecard", "roles");

export function foldersOf({ rolesDir, stateDir }: RolecardOptions): Folders {
  return {
    roles:
      settings.rolesDir.read(process.env, rolesDir) ?? rolesInDataFolder() ?? defaultRolesFolder(),
    state: settings.stateDir.read(process.env, stateDir) ?? userDataPath("rolecard", "state"),
  };
}

function rolesInDataFolder(): string | undefined {
  const folder = settings.dataDir.read();
  return folder && existsSync(join(folder, "roles")) ? join(folder, "roles") : folder;
}
