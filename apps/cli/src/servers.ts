export const LAUNCHER = "mcp-cards";

/** The servers that a host can launch, and what each is for. */
export const SERVERS = {
  "context-card": "A project's AGENTS.md, memory and identity",
  rolecard: "Personas",
  "agent-card": "A mailbox between people's agents",
  "card-renderer": "Draws discovery documents as cards",
  conformance: "Checks MCP servers and discovery documents",
} as const;

export const COMMANDS = { ...SERVERS, relay: "Carries agent-card's mail, over HTTP" } as const;

export type ServerName = keyof typeof SERVERS;
export type CommandName = keyof typeof COMMANDS;
export type PackageName = CommandName | typeof LAUNCHER;

export const SERVER_NAMES = Object.keys(SERVERS) as ServerName[];
export const isServerName = (name: string): name is ServerName => Object.hasOwn(SERVERS, name);
export const isCommandName = (name: string): name is CommandName => Object.hasOwn(COMMANDS, name);
export const npmName = (name: PackageName): string =>
  name === LAUNCHER ? name : `@mcp-cards/${name}`;

const VARIABLE_PREFIXES: Record<string, ServerName> = {
  MCP_CONTEXT_CARD_: "context-card",
  ROLECARD_: "rolecard",
  AGENT_CARD_: "agent-card",
  CONFORMANCE_: "conformance",
};

/** The server whose setting this is, if any. */
export const serverOfVariable = (name: string): ServerName | undefined =>
  Object.entries(VARIABLE_PREFIXES).find(([prefix]) => name.startsWith(prefix))?.[1];
