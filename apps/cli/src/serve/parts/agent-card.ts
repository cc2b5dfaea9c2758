export { agentCardServer } from "@mcp-cards/agent-card";
