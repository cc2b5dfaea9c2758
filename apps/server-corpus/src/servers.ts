import type { Package } from "./install.js";

/** One published server. In `http`, PORT stands for a free port. */
export interface Server {
  package: Package;
  sdk: string;
  program?: string;
  /** Its arguments for each transport that it is checked on. */
  stdio?: string;
  http?: string;
  /** Turns its telemetry and update checks off. */
  env?: Record<string, string>;
  /** Files that it needs in its scratch home. */
  files?: Record<string, string>;
  token?: string;
  /** Tools that reach no network, to have their results checked. */
  calls?: Record<string, Record<string, unknown>>;
}

const npm = (name: string, version: string): Package => ({ from: "npm", name, version });
const official = (name: string, version: string): Package =>
  npm(`@modelcontextprotocol/server-${name}`, version);
const conda = (name: string, version: string, ...others: string[]): Package => ({
  from: "conda-forge",
  name,
  version,
  with: others,
});

const V1 = "TypeScript 1.x";
const V2 = "TypeScript 2.x";
const TOKEN = "made-up-token";

/** FastMCP is a framework, so it is given the least that it can serve. */
const FASTMCP_APP = `from fastmcp import FastMCP
mcp = FastMCP("sums")

@mcp.tool
def add(a: int, b: int) -> dict:
    """Adds two numbers."""
    return {"sum": a + b}

@mcp.resource("sums://about")
def about() -> str:
    return "Sums"
`;

export const servers: Record<string, Server> = {
  everything: {
    package: official("everything", "2026.8.31"),
    sdk: V1,
    stdio: "stdio",
    http: "streamableHttp",
    calls: { "get-structured-content": { location: "Chicago" } },
  },
  filesystem: {
    package: official("filesystem", "2026.8.31"),
    sdk: V1,
    stdio: ".",
    calls: { list_allowed_directories: {} },
  },
  memory: { package: official("memory", "2026.8.31"), sdk: V1, stdio: "" },
  "sequential-thinking": {
    package: official("sequential-thinking", "2026.8.31"),
    sdk: V1,
    stdio: "",
  },
  github: { package: official("github", "2025.4.8"), sdk: V1, stdio: "" },
  "basic-app": {
    package: official("basic-vanillajs", "2.0.3"),
    sdk: V2,
    stdio: "--stdio",
    http: "",
    calls: { "get-time": {} },
  },
  "budget-app": { package: official("budget-allocator", "2.0.3"), sdk: V2, stdio: "--stdio" },
  playwright: {
    package: npm("@playwright/mcp", "0.0.83"),
    sdk: V1,
    stdio: "",
    http: "--host 127.0.0.1 --port PORT --allowed-hosts 127.0.0.1:PORT",
  },
  "chrome-devtools": {
    package: npm("chrome-devtools-mcp", "1.11.0"),
    sdk: "TypeScript",
    stdio: "--no-usage-statistics",
    env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
  },
  context7: {
    package: npm("@upstash/context7-mcp", "4.1.1"),
    sdk: V2,
    stdio: "",
    http: "--transport http --port PORT",
    env: { OTEL_SDK_DISABLED: "true" },
  },
  eslint: { package: npm("@eslint/mcp", "0.3.13"), sdk: V1, stdio: "" },
  notion: {
    package: npm("@notionhq/notion-mcp-server", "2.5.2"),
    sdk: V1,
    stdio: "",
    http: `--transport http --host 127.0.0.1 --port PORT --auth-token ${TOKEN}`,
    token: TOKEN,
  },
  "microsoft-365": {
    package: npm("@softeria/ms-365-mcp-server", "0.155.0"),
    sdk: V1,
    stdio: "",
    http: "--http 127.0.0.1:PORT",
    token: TOKEN,
  },
  dbhub: {
    package: npm("@bytebase/dbhub", "1.4.0"),
    sdk: V2,
    stdio: "--demo --transport stdio",
    http: "--demo --transport http --port PORT",
    env: { DBHUB_HOST: "127.0.0.1" },
  },
  openzeppelin: { package: npm("@openzeppelin/contracts-mcp", "0.7.1"), sdk: V1, stdio: "" },
  drawio: { package: npm("@drawio/mcp", "1.6.1"), sdk: V1, stdio: "" },
  tavily: { package: npm("tavily-mcp", "0.2.22"), sdk: V1, stdio: "" },
  mui: { package: npm("@mui/mcp", "0.1.6"), sdk: V1, stdio: "" },
  mantine: { package: npm("@mantine/mcp-server", "9.6.2"), sdk: "none", stdio: "" },
  excel: { package: npm("@negokaz/excel-mcp-server", "0.12.0"), sdk: "mcp-go", stdio: "" },
  kubernetes: {
    package: npm("kubernetes-mcp-server", "0.0.67"),
    sdk: "Go",
    stdio: "--cluster-provider disabled --kubeconfig cluster.json",
    http: "--cluster-provider disabled --kubeconfig cluster.json --bind-address 127.0.0.1 --port PORT",
    files: {
      // Nothing listens on this port.
      "cluster.json": JSON.stringify({
        "current-context": "none",
        clusters: [{ name: "none", cluster: { server: "http://127.0.0.1:9" } }],
        contexts: [{ name: "none", context: { cluster: "none" } }],
      }),
    },
  },
  gopls: {
    package: conda("gopls", "0.20.0"),
    sdk: "its own, in Go",
    stdio: "mcp",
    files: { ".config/go/telemetry/mode": "off" },
  },
  nushell: { package: conda("nushell", "0.111.0"), sdk: "Rust", program: "nu", stdio: "--mcp" },
  biomcp: {
    package: conda("biomcp", "0.8.20"),
    sdk: "Rust",
    stdio: "serve",
    http: "serve-http --host 127.0.0.1 --port PORT",
  },
  fetch: {
    package: conda("mcp-server-fetch", "2025.4.7", "mcp=1.28.1"),
    sdk: "Python",
    stdio: "",
  },
  fastmcp: {
    package: conda("fastmcp", "3.1.0", "mcp=1.28.1"),
    sdk: "Python",
    stdio: "run app.py --no-banner",
    http: "run app.py --no-banner --transport http --host 127.0.0.1 --port PORT",
    env: { FASTMCP_CHECK_FOR_UPDATES: "off" },
    files: { "app.py": FASTMCP_APP },
    calls: { add: { a: 1, b: 2 } },
  },
};
