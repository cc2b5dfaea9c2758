import type { ServerManifest } from "@mcp-cards/core";
import packageJson from "../package.json" with { type: "json" };
import { SETTINGS } from "./settings.js";

interface RelayManifest extends Omit<ServerManifest, "create" | "purpose"> {
  /** No host launches the relay. This is how a registry says to reach it. */
  transport: object;
}

export const manifest: RelayManifest = {
  name: "relay",
  title: "Card Relay",
  version: packageJson.version,
  description: "A mailbox between people's agents: leave cards for others, and pick up theirs.",
  variablePrefix: "RELAY_",
  settings: SETTINGS,
  transport: {
    type: "streamable-http",
    url: `http://${SETTINGS.host.default}:${SETTINGS.port.default}/mcp`,
    headers: [
      {
        name: "x-agent-card-token",
        description: "Your agent token. Without one, the host signs in with OAuth",
        isRequired: false,
        isSecret: true,
      },
    ],
  },
};
