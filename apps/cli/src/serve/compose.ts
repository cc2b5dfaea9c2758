import { composeServer, NAMESPACE, type ServerDefinition } from "@mcp-cards/core";
import { serveStdio } from "@mcp-cards/core/stdio";
import manifest from "../../package.json" with { type: "json" };
import type { ServerName } from "../servers.js";

// Only the named servers get loaded. Each comes through a file that takes just its factory, since
// importing a package lazily would keep all of its exports, and the parsers behind them.
const factories: Record<ServerName, () => Promise<ServerDefinition>> = {
  "context-card": async () => (await import("./parts/context-card.js")).contextCard(),
  rolecard: async () => (await import("./parts/rolecard.js")).createRolecard(),
  "agent-card": async () => (await import("./parts/agent-card.js")).agentCardServer(),
  "card-renderer": async () => (await import("./parts/card-renderer.js")).cardRenderer(),
  conformance: async () => (await import("./parts/conformance.js")).conformanceServer(),
};

export async function compose(names: readonly ServerName[]): Promise<ServerDefinition> {
  const distinct = [...new Set(names)];
  const info = {
    name: `${NAMESPACE}/${manifest.name}`,
    title: "MCP Cards",
    version: manifest.version,
    description: `In one server: ${distinct.join(", ")}`,
  };
  return composeServer(info, await Promise.all(distinct.map((name) => factories[name]())));
}

export async function serveOnStdio(names: readonly ServerName[]): Promise<void> {
  await serveStdio(await compose(names));
}
