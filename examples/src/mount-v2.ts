import { contextCard } from "@mcp-cards/context-card";
import { mount } from "@mcp-cards/core";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

// Made once: the factory below may run many times, and this holds the search index.
const card = contextCard();

serveStdio(() => {
  const server = new McpServer(
    { name: "my-server", version: "1.0.0" },
    { instructions: card.instructions },
  );
  mount(server, card);
  return server;
});
