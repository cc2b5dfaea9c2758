// ROLECARD_MCP_HTTP_PORT names no data, and "off" spares the port of a rolecard that is in use.
const OURS =
  /^(?:AGENT_CARD|CONFORMANCE|MCP_CARDS|MCP_CONTEXT_CARD|RELAY|ROLECARD_MCP)_(?!HTTP_PORT$)/;
const SHARED = ["DATABASE_URL", "HOST", "PORT", "QQ_BRIDGE_DIR"];
const HOSTS = /^(?:CLAUDE_CONFIG|CODEX|DSH|GEMINI|GOOSE|OPENCODE)_/;

/** The variables set here that could lead a command to the data of whoever runs the tests. */
export const inheritedSettings = (): string[] =>
  Object.keys(process.env).filter(
    (name) => OURS.test(name) || HOSTS.test(name) || SHARED.includes(name),
  );
