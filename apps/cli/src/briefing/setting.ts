// How an entry's servers reach the model unasked.
import { BRIEFING_VARIABLE } from "@mcp-cards/core/internal";
import type { StdioEntry } from "@mcp-cards/hosts";
import type { ServerName } from "../servers.js";

const BRIEFERS: ServerName[] = ["context-card", "rolecard", "agent-card"];

export const canBrief = (server: ServerName): boolean => BRIEFERS.includes(server);

export const briefs = ({ env }: StdioEntry, servers: ServerName[]): boolean =>
  servers.some(canBrief) && env?.[BRIEFING_VARIABLE] !== "off";
