// The three sources of a project, as discovery documents and replies name them.
export const MARKDOWN_TYPE = "text/markdown";
export const FAFM_TYPE = "application/vnd.fafm+yaml";
export const FAFA_TYPE = "application/vnd.fafa+yaml";

export const INSTRUCTIONS_FILE = "AGENTS.md";
export const MEMORY_FILE = "project.fafm";
export const IDENTITY_FILE = "agent.fafa";
export const PUBLIC_IDENTITY_FILE = ".well-known/fafa";
