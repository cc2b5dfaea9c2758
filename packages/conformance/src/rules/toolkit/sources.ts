const clauseOf =
  (source: string) =>
  (section: string): string =>
    `${source}: ${section}`;

export const cardSchema = clauseOf("Server Card schema");
export const cardDiscovery = clauseOf("Server Card discovery");
export const aiCatalog = clauseOf("AI Catalog 0.9");
export const a2a = clauseOf("A2A 1.0");
export const legacyMcp = clauseOf("MCP 2025-11-25");
export const modernMcp = clauseOf("MCP 2026-07-28");
export const bothMcp = clauseOf("MCP 2025-11-25 and 2026-07-28");
