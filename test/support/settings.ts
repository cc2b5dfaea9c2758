// ROLECARD_MCP_HTTP_PORT names no data, and "off" spares the port of a rolecard that is in use.
const OURS =
  /^(?:AGENT_CARD|CONFORMANCE|MCP_CARDS|MCP_CONTEXT_CARD|RELAY|ROLECARD_MCP)_(?!HTTP_PORT$)/;
const SHARED = ["CODEX_HOME", "DATABASE_URL", "DSH_HOME", "HOST", "PORT", "QQ_BRIDGE_DIR"];

/** The variables set here that could lead a command to the data of whoever runs the tests. */
export const inheritedSettings = (): string[] =>
  Object.keys(process.env).filter((name) => OURS.test(name) || SHARED.includes(name));
