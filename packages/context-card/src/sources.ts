// A project's three sources and its saved card, as discovery documents and replies name them.
export const MARKDOWN_TYPE = "text/markdown";
export const FAFM_TYPE = "application/vnd.fafm+yaml";
export const FAFA_TYPE = "application/vnd.fafa+yaml";

export const INSTRUCTIONS_FILE = "AGENTS.md";
export const OVERRIDE_FILE = "AGENTS.override.md";
/** In order of precedence: a folder's instructions are the first of these that it has. */
export const INSTRUCTION_NAMES = [OVERRIDE_FILE, INSTRUCTIONS_FILE, "CLAUDE.md"];
export const MEMORY_FILE = "project.fafm";
export const IDENTITY_FILE = "agent.fafa";
export const PUBLIC_IDENTITY_FILE = ".well-known/fafa";
export const CARD_FILE = "context-card.html";
