import { expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { serveHttp } from "../src/http/index.js";
import { serverInvariants } from "../src/testing/index.js";
import { notesServer } from "./notes-server.js";

/** The notes server, with `change` applied to the tool `name`. */
const subject =
  (name = "", change = (_notes) => ({})) =>
  () => {
    const notes = { a: "old" };
    const definition = notesServer(notes);
    const tools = definition.tools.map((tool) =>
      tool.name === name ? { ...tool, ...change(notes) } : tool,
    );
    return {
      definition: { ...definition, tools },
      calls: { put: { id: "a", text: "new" }, count: {}, inspect: {} },
      state: () => ({ ...notes }),
    };
  };

async function checkAll(create) {
  for (const { check } of serverInvariants(create)) await check();
}

it.each(serverInvariants(subject()))("a sound server passes: $name", ({ check }) =>
  expect(check()).resolves.toBeUndefined(),
);

it.each([
  ["has no title", "put", () => ({ title: "" })],
  ["too long a description", "put", () => ({ description: "x".repeat(2048) })],
  ["put is not read-only", "put", () => ({ effect: "read" })],
  ["changed nothing", "count", () => ({ effect: "change" })],
  ["destroyed something", "put", () => ({ effect: "add" })],
  ["not idempotent", "put", (notes) => ({ run: () => (notes.a += "!") })],
  ["uses const", "count", () => ({ input: z.object({ a: z.literal(1).optional() }) })],
  ["no sample call", "count", () => ({ name: "other" })],
  ["gave no text", "inspect", () => ({ run: () => "" })],
])("catches a tool that %s", async (fault, name, change) => {
  await expect(checkAll(subject(name, change))).rejects.toThrow(fault);
});

it("catches a tool that uses the network without saying so", async () => {
  const other = await serveHttp(notesServer(), { port: 0 });
  onTestFinished(other.close);
  const run = async () => (await fetch(`${other.origin}/mcp/server-card`)).text();
  await expect(checkAll(subject("inspect", () => ({ run })))).rejects.toThrow("used the network");
});
