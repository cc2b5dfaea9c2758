/** The reverse-DNS prefix of our server names and `_meta` keys. */
export const NAMESPACE = "io.github.mcp-cards";
