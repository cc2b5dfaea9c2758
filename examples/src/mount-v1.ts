import { contextCard } from "@mcp-cards/context-card";
import { mount } from "@mcp-cards/core";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "my-server", version: "1.0.0" });
mount(server, contextCard());
await server.connect(new StdioServerTransport());
