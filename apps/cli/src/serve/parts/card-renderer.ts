export { cardRenderer } from "@mcp-cards/card-renderer";
