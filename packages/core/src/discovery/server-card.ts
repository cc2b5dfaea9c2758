import type { ServerInfo } from "../tools/definition.js";

export const SERVER_CARD_TYPE = "application/mcp-server-card+json";

const SCHEMA = "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json";
// Written out, because none of the SDK's lists covers both eras.
const PROTOCOL_VERSIONS = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

export interface ServerCardOptions {
  /** The public URL of the MCP endpoint. A server on stdio has none. */
  url?: string;
  /** Headers that a client must send, such as a token. Never their values. */
  headers?: readonly {
    name: string;
    description: string;
    isRequired: boolean;
    isSecret: boolean;
  }[];
  meta?: Record<string, unknown>;
}

/** The public description of a server (SEP-2127). It lists no tools. */
export function serverCard(
  { name, version, title, description }: ServerInfo,
  { url, headers, meta }: ServerCardOptions = {},
): Record<string, unknown> {
  const remote = {
    type: "streamable-http",
    url,
    ...(headers && { headers }),
    supportedProtocolVersions: PROTOCOL_VERSIONS,
  };
  return {
    $schema: SCHEMA,
    name,
    version,
    title,
    description,
    ...(url && { remotes: [remote] }),
    ...(meta && { _meta: meta }),
  };
}
