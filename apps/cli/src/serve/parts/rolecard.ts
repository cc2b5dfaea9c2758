export { createRolecard } from "@mcp-cards/rolecard";
