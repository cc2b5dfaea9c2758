// Every launch loads this file, so it names the servers and loads none.
import type { ServerManifest } from "@mcp-cards/core";

export const LAUNCHER = "mcp-cards";

/** The servers that a host can launch. A new one needs a line here, and one in package.json. */
const SERVERS = {
  "context-card": () => import("@mcp-cards/context-card/manifest"),
  rolecard: () => import("@mcp-cards/rolecard/manifest"),
  "agent-card": () => import("@mcp-cards/agent-card/manifest"),
  "card-renderer": () => import("@mcp-cards/card-renderer/manifest"),
  conformance: () => import("@mcp-cards/conformance/manifest"),
};

export type ServerName = keyof typeof SERVERS;
export type CommandName = ServerName | "relay";
export type PackageName = CommandName | typeof LAUNCHER;

export const SERVER_NAMES = Object.keys(SERVERS) as ServerName[];
export const isServerName = (name: string): name is ServerName => Object.hasOwn(SERVERS, name);
export const isCommandName = (name: string): name is CommandName =>
  isServerName(name) || name === "relay";
export const npmName = (name: PackageName): string =>
  name === LAUNCHER ? name : `@mcp-cards/${name}`;

export const loadManifests = (names: readonly ServerName[]): Promise<ServerManifest[]> =>
  Promise.all(names.map(async (name) => (await SERVERS[name]()).manifest));
