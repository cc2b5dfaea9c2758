export { conformanceServer } from "@mcp-cards/conformance";
