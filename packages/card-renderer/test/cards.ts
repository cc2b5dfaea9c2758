import type { Card } from "../src/index.js";

const instructions = `# Tides

Predicts tides. Start with [the checks](#checks), or [the site](https://example.com).

## Build

\`\`\`sh
pnpm build
\`\`\`

${"A paragraph that makes this section long.\n\n".repeat(30)}
### Checks

| Command | Does |
| --- | --- |
| \`pnpm test\` | Runs the tests |

## 代码风格

> 保持简单。
`;

export const fullCard: Card = {
  name: "Tide Tables",
  title: "MCP server · v1.4.0",
  description: "Tide times for any harbour.",
  domain: "example.com",
  chips: ["Harbour Office", "MIT"],
  accent: "#ffe600",
  details: [{ label: "Homepage", value: "https://example.com/tides" }],
  skills: [{ name: "next_tide", kind: "tool", description: "The next high water.", tags: ["sea"] }],
  context: {
    documents: [
      { source: "AGENTS.md", markdown: instructions },
      { source: "web/AGENTS.md", markdown: "## Build\n\nUse Vite." },
    ],
    notices: ["One import is missing."],
  },
  memory: {
    total: 3,
    facts: [
      { text: "Heights are in `metres`.", id: "units", tags: ["data"], verified: true },
      { text: "The gauge is down.", expires: "2030-01-01" },
    ],
  },
  discovery: [{ concern: "Context", source: "AGENTS.md", mediaType: "text/markdown" }],
};

export const serverCard = {
  $schema: "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
  name: "com.example/tides",
  title: "Tide Tables",
  version: "1.4.0",
  description: "Tide times for any harbour.",
  websiteUrl: "https://www.example.com/tides",
  remotes: [
    {
      type: "streamable-http",
      url: "https://{port}.example.com/mcp",
      headers: [{ name: "Authorization", value: "Bearer hunter2" }],
    },
  ],
  _meta: { "com.example/context": { source: "AGENTS.md", mediaType: "text/markdown" } },
};

export const catalog = {
  specVersion: "0.9",
  host: { displayName: "Harbour Office", identifier: "did:web:example.com" },
  entries: [
    {
      identifier: "urn:air:example.com:tides",
      type: "application/mcp-server-card+json",
      data: serverCard,
    },
    {
      identifier: "urn:air:example.com:rules",
      displayName: "Rules",
      type: "text/markdown",
      url: "./AGENTS.md",
    },
  ],
};

export const agentCard = {
  name: "Pilot",
  description: "Brings ships in.",
  version: "2.0.0",
  supportedInterfaces: [{ url: "https://pilot.example.com/a2a", protocolBinding: "JSONRPC" }],
  capabilities: { streaming: false, pushNotifications: true },
  skills: [{ id: "plan", name: "Plan a passage", description: "Plans.", tags: ["routes"] }],
};
