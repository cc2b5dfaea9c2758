import type { ServerManifest, Setting } from "@mcp-cards/core";

export const ownsVariable = ({ variablePrefix }: ServerManifest, name: string): boolean =>
  variablePrefix !== undefined && name.startsWith(variablePrefix);

export const settingAmong = (servers: ServerManifest[], name: string): Setting | undefined =>
  servers
    .filter((server) => ownsVariable(server, name))
    .flatMap(({ settings }) => Object.values(settings))
    .find(({ variable, aliases }) => variable === name || aliases?.includes(name));

export const folderVariables = (servers: ServerManifest[]): string[] =>
  servers
    .flatMap(({ settings }) => Object.values(settings))
    .flatMap(({ folder, variable, aliases = [] }) => (folder ? [variable, ...aliases] : []));
