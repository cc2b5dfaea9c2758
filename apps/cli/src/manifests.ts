// What the commands know of all the servers. A host's launch and the hook load only those they run.
import { manifest as contextCard } from "@mcp-cards/context-card/manifest";
import type { ServerManifest, Setting } from "@mcp-cards/core";
import { briefingSetting } from "@mcp-cards/core/internal";
import type { ServingEntry } from "./recognise.js";
import { loadManifests, SERVER_NAMES, type ServerName } from "./servers.js";
import { ownsVariable, settingAmong } from "./settings.js";

const all = await loadManifests(SERVER_NAMES);

export const MANIFESTS = Object.fromEntries(all.map((one) => [one.name, one])) as Record<
  ServerName,
  ServerManifest
>;

export const ROOT_VARIABLE = contextCard.settings.root.variable;

/** The server whose variable this is, if any. PORT and the like are no one server's. */
export const serverOfVariable = (name: string): ServerName | undefined =>
  SERVER_NAMES.find((server) => ownsVariable(MANIFESTS[server], name));

export const settingOfVariable = (name: string): Setting | undefined => settingAmong(all, name);

export const canBrief = (server: ServerName): boolean => MANIFESTS[server].briefs !== undefined;

/** Whether the entry's servers give the model a briefing. */
export const briefs = ({ entry, servers }: ServingEntry): boolean =>
  servers.some(canBrief) && briefingSetting.read(entry.env ?? {}) !== "off";
