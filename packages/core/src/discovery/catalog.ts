import { SERVER_CARD_TYPE } from "./server-card.js";

export const CATALOG_TYPE = "application/ai-catalog+json";

// "1.0" is held for the specification's final release, and is no alias of this.
const SPEC_VERSION = "0.9";

export interface CatalogEntry {
  /** What the entry is to its owner, such as "mcp" or "memory". Part of its identifier. */
  namespace: string;
  type: string;
  url?: string;
  data?: unknown;
  displayName?: string;
  description?: string;
  extensions?: Record<string, unknown>;
}

export interface Catalog {
  host: { displayName: string; identifier?: string };
  /** The domain that publishes the entries, if there is one. */
  domain?: string;
  /** The short name that the entries' identifiers share. */
  name: string;
  entries: readonly CatalogEntry[];
}

/** The entry for a host's own server. With no name, a client would call it "mcp", from its identifier. */
export const serverEntry = ({ displayName }: Catalog["host"]): CatalogEntry => ({
  namespace: "mcp",
  type: SERVER_CARD_TYPE,
  displayName: `${displayName}: MCP server`,
});

/** An AI Catalog document. */
export function aiCatalog({ host, domain, name, entries }: Catalog): Record<string, unknown> {
  const segment = encodeURIComponent(name.toWellFormed())
    .replaceAll("%2F", "/")
    .replaceAll("%40", "@");
  return {
    specVersion: SPEC_VERSION,
    host,
    entries: entries.map(({ namespace, ...entry }) => ({
      // This order is not the one that version 0.9 shows. Published identifiers must not change.
      identifier: domain ? `urn:air:${domain}:${namespace}:${segment}` : `${segment}:${namespace}`,
      ...entry,
    })),
  };
}
