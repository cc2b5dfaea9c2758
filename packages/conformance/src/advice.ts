/** The next steps that depend on how a check was asked for. Each is a whole sentence. */
export interface Advice {
  /** The document's kind was not recognised. */
  kind: string;
  /** The server wants credentials. */
  credentials: string;
  /** The time ran out. */
  timeout: string;
}

export const COMMAND_ADVICE: Advice = {
  kind: "To check it anyway, give --kind card, catalog or a2a.",
  credentials: "Give valid credentials with --token-env or --header.",
  timeout: "To wait longer, raise --timeout.",
};

export const TOOL_ADVICE: Advice = {
  kind: 'To check it anyway, call again with the argument kind: "card", "catalog" or "a2a".',
  credentials:
    "This tool sends no credentials, but the person can give them to `conformance check` in a terminal.",
  timeout: "This tool cannot wait longer, but `conformance check` in the person's terminal can.",
};
