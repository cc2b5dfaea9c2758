import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer } from "@modelcontextprotocol/server";
import { expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { callTool, defineTool, mount } from "../src/index.js";

const echo = defineTool({
  name: "echo",
  title: "Echo",
  description: "Gives its arguments back.",
  effect: "read",
  input: z.object({
    text: z.string(),
    scope: z.enum(["a", "b"]).optional().describe("Where"),
    tags: z.array(z.string()).optional(),
    limit: z.int().default(5),
    files: z.array(z.object({ name: z.string(), path: z.string().optional() })).optional(),
  }),
  run: (args) => JSON.stringify(args),
});

const cases = [
  [
    { text: "", scope: "", tags: "", limit: " ", files: null },
    { text: "", limit: 5 },
  ],
  [
    { text: "a", scope: [], tags: [], limit: 0 },
    { text: "a", tags: [], limit: 0 },
  ],
  [
    { text: "a", files: [{ name: "", path: "" }] },
    { text: "a", limit: 5, files: [{ name: "" }] },
  ],
];

it.each(cases)("an empty optional argument is unset in %j", async (given, meant) => {
  expect(JSON.parse((await callTool(echo, given)).text)).toEqual(meant);
});

it.each([McpServerV1, McpServer])("and so on someone else's server, case %#", async (Server) => {
  const info = { name: "host", version: "1.0.0" };
  const [server, client] = [new Server(info), new Client(info)];
  mount(server, { tools: [echo] });
  server.registerTool("plain", { inputSchema: echo.input }, () => ({ content: [] }));
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  await client.connect(clientEnd);
  onTestFinished(() => client.close());
  const [mounted, plain] = (await client.listTools()).tools;
  expect(mounted.inputSchema).toEqual(plain.inputSchema);
  for (const [given, meant] of cases) {
    const { content } = await client.callTool({ name: "echo", arguments: given });
    expect(JSON.parse(content[0].text)).toEqual(meant);
  }
});
