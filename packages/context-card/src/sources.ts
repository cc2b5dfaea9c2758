// A project's three sources and its saved card, as discovery documents and replies name them.
export const MARKDOWN_TYPE = "text/markdown";
export const FAFM_TYPE = "application/vnd.fafm+yaml";
export const FAFA_TYPE = "application/vnd.fafa+yaml";

export const INSTRUCTIONS_FILE = "AGENTS.md";
export const OVERRIDE_FILE = "AGENTS.override.md";
export const CLAUDE_FILES = ["CLAUDE.md", ".claude/CLAUDE.md"];
/** In order of precedence. */
export const INSTRUCTION_NAMES = [OVERRIDE_FILE, INSTRUCTIONS_FILE, ...CLAUDE_FILES];
export const MEMORY_FILE = "project.fafm";
export const IDENTITY_FILE = "agent.fafa";
export const PUBLIC_IDENTITY_FILE = ".well-known/fafa";
export const CARD_FILE = "context-card.html";

export const SOURCES = {
  context: { source: INSTRUCTIONS_FILE, mediaType: MARKDOWN_TYPE },
  memory: { source: MEMORY_FILE, mediaType: FAFM_TYPE },
  identity: { source: PUBLIC_IDENTITY_FILE, mediaType: FAFA_TYPE },
};
