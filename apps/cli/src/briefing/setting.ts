// How an entry's servers reach the model unasked.
import { briefingSetting } from "@mcp-cards/core/internal";
import type { StdioEntry } from "@mcp-cards/hosts";
import { MANIFESTS } from "../manifests.js";
import type { ServerName } from "../servers.js";

export const canBrief = (server: ServerName): boolean => MANIFESTS[server].briefs !== undefined;

export const briefs = ({ env = {} }: StdioEntry, servers: ServerName[]): boolean =>
  servers.some(canBrief) && briefingSetting.read(env) !== "off";
