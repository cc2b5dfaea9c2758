import { binOf, freePort, run, start } from "../support/commands.js";
import { tempFolder } from "../support/folders.js";

export interface Endpoint {
  url: string;
  headers?: Record<string, string>;
}

interface Server {
  /** How to launch it on stdio. */
  stdio?(): { args?: string[]; cwd?: string; env?: Record<string, string> };
  /** Starts it on HTTP until the test ends. */
  http?(): Promise<Endpoint>;
  /** Tools that change nothing, to have their results checked. */
  calls?: Record<string, Record<string, unknown>>;
  hasPrompts?: boolean;
  usesOAuth?: boolean;
  /** Rules that it is known to break, by transport, each with the reason. */
  accepted?: { stdio?: Record<string, string>; http?: Record<string, string> };
}

const ORIGIN = /http:\/\/(?:127\.0\.0\.1|localhost):\d+(?=\D)/;

const project = () =>
  tempFolder({
    "AGENTS.md": "# Weather\n\n## Test\n\nRun the tests.\n",
    "package.json": '{"name": "weather", "version": "1.0.0"}',
  });

/** Every command in the repository, by its folder, with each transport that it offers. */
export const servers: Record<string, Server> = {
  "apps/cli": {
    stdio: () => ({
      args: ["serve", "context-card", "rolecard", "agent-card", "card-renderer", "conformance"],
      cwd: project(),
    }),
    calls: { role_list: {} },
    hasPrompts: true,
  },
  "packages/agent-card": { stdio: () => ({}) },
  "packages/card-renderer": { stdio: () => ({}) },
  "packages/conformance": { stdio: () => ({}), calls: { list_rules: {} } },
  "packages/context-card": {
    stdio: () => ({ cwd: project() }),
    async http() {
      const env = { PORT: String(await freePort()) };
      const { match } = await start(binOf("context-card"), ["--http"], {
        cwd: project(),
        env,
        ready: ORIGIN,
      });
      return { url: `${match[0]}/mcp` };
    },
    calls: { list_agents_md_sections: {} },
  },
  "packages/relay": {
    async http() {
      const env = { RELAY_DATA_DIR: tempFolder(), PORT: "0" };
      const { match } = await start(binOf("relay"), [], { env, ready: ORIGIN });
      const { stdout } = await run(binOf("relay"), ["account", "add", "Ana", "--json"], { env });
      return {
        url: `${match[0]}/mcp`,
        headers: { Authorization: `Bearer ${JSON.parse(stdout).agentToken}` },
      };
    },
    calls: { inbox: {} },
    usesOAuth: true,
  },
  "packages/rolecard": {
    stdio: () => ({ env: { ROLECARD_MCP_HTTP_PORT: "off" } }),
    async http() {
      const token = "a-token-for-the-conformance-tests";
      const env = { ROLECARD_MCP_TOKEN: token, ROLECARD_MCP_HTTP_PORT: "0" };
      const { match } = await start(binOf("rolecard"), ["--http"], { env, ready: ORIGIN });
      return { url: `${match[0]}/mcp`, headers: { Authorization: `Bearer ${token}` } };
    },
    calls: { role_list: {} },
    hasPrompts: true,
  },
};
