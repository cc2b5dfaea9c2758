export { contextCard } from "@mcp-cards/context-card";
