import { defineSetting } from "@mcp-cards/core";
import { listSchema, pathSchema } from "@mcp-cards/core/internal";

export const settings = {
  root: defineSetting({
    variable: "MCP_CONTEXT_CARD_ROOT",
    description: "The project's folder.",
    schema: pathSchema,
    defaultDescription: "the one that the host names, or starts in",
    folder: true,
    prompted: true,
  }),
  // It has no schema, since a host may pass on a PORT that was meant for another program.
  port: defineSetting({
    variable: "PORT",
    description: "A positive number serves HTTP on that port, unless a host speaks MCP on stdin.",
    effect: "listen",
  }),
  host: defineSetting({
    variable: "HOST",
    description: "The address to bind. Any that is not loopback exposes the server.",
    default: "127.0.0.1",
    effect: "listen",
  }),
  trustProxy: defineSetting({
    variable: "MCP_CONTEXT_CARD_TRUST_PROXY",
    description:
      'Addresses, CIDR ranges or "loopback", whose X-Forwarded headers count. It exposes the server too.',
    schema: listSchema,
    default: "",
  }),
  token: defineSetting({
    variable: "MCP_CONTEXT_CARD_TOKEN",
    description: "The bearer token for private memory and writes over HTTP.",
    defaultDescription: "a new one, printed at each start",
    secret: true,
  }),
  publishMemory: defineSetting({
    variable: "MCP_CONTEXT_CARD_PUBLISH_MEMORY",
    description: "1 serves and lists project.fafm, and shows facts to callers without the token.",
  }),
  allowedHosts: defineSetting({
    variable: "MCP_CONTEXT_CARD_ALLOWED_HOSTS",
    description: "More Host names to accept, separated by commas.",
    schema: listSchema,
  }),
  allowedOrigins: defineSetting({
    variable: "MCP_CONTEXT_CARD_ALLOWED_ORIGINS",
    description: "More web origins to accept, separated by commas.",
    schema: listSchema,
  }),
};
