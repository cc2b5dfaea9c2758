import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { expect, it, onTestFinished } from "vitest";
import { mount } from "../src/index.js";
import { notesServer } from "./notes-server.js";

const info = { name: "host", version: "1.0.0" };
const capabilities = { roots: {} };
const roots = () => ({ roots: [{ uri: "file:///a" }] });

function hostOf(ServerClass) {
  const server = new ServerClass(info);
  server.registerTool("own", { description: "The host's own." }, () => ({ content: [] }));
  mount(server, notesServer());
  return server;
}

const serves = {
  "1.x": (transport) => hostOf(McpServerV1).connect(transport),
  "2.x": (transport) => serveStdio(() => hostOf(McpServer), { transport }),
};
const clients = {
  "1.x": () => {
    const client = new ClientV1(info, { capabilities });
    client.setRequestHandler(ListRootsRequestSchema, roots);
    return client;
  },
  modern: () => {
    const client = new Client(info, {
      capabilities,
      versionNegotiation: { mode: { pin: "2026-07-28" } },
    });
    client.setRequestHandler("roots/list", roots);
    return client;
  },
};

it.each([
  ["1.x", "1.x"],
  ["2.x", "1.x"],
  ["2.x", "modern"],
])("mounts on a %s server, for a %s client", async (line, kind) => {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await serves[line](serverEnd);
  const client = clients[kind]();
  await client.connect(clientEnd);
  onTestFinished(() => client.close());
  const call = (name, args = {}) => client.callTool({ name, arguments: args });

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["own", "put", "count", "inspect"]);
  expect(tools[1]).toMatchObject({
    title: "Put",
    annotations: { destructiveHint: true },
    inputSchema: { required: ["id"] },
  });
  expect((await call("put", { id: "a" })).content.map(({ text }) => text)).toEqual([
    "put a",
    "one\ntwo",
  ]);
  expect((await call("count")).structuredContent).toEqual({ count: 1 });
  expect(await call("inspect", { fail: "user" })).toMatchObject({
    isError: true,
    content: [{ text: "No. Stop." }],
  });
  expect(JSON.parse((await call("inspect")).content[0].text)).toMatchObject({
    roots: ["file:///a"],
    transport: "direct",
  });
  expect((await client.readResource({ uri: "notes://all" })).contents[0].text).toBe("all");
  expect(
    (await client.getPrompt({ name: "greet", arguments: { who: "you" } })).messages[0].content.text,
  ).toBe("Hello you");
});
