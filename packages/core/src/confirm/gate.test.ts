import { randomBytes } from "node:crypto";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer as McpServerV1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as z from "zod";
import { callTool, defineTool, mount } from "../index.js";
import { createSdkServer } from "../serving/server.js";
import { localApprovals } from "./approvals.js";

const info = { name: "com.example/gate", title: "Gate", version: "1.0.0", description: "Asks." };
const no = { action: "accept", content: { go: false } };
const yes = { action: "accept", content: { go: true } };

const toolWith = (question = {}) =>
  defineTool({
    name: "act",
    title: "Act",
    description: "Acts once approved.",
    effect: "add",
    input: z.object({ text: z.string(), subject: z.string().optional() }),
    run: async ({ text, subject }, { confirm, roots }) => {
      await roots();
      const asked = { message: text, subject, field: "go", label: "Go", ...question };
      return (await confirm(asked)).outcome;
    },
  });

function mounted(ServerClass, tools) {
  const server = new ServerClass(info);
  mount(server, { tools });
  return server;
}
const servers = {
  served: (tools, transport) =>
    serveStdio(() => createSdkServer({ ...info, tools }, "stdio"), { transport }),
  "mounted on 2.x": (tools, transport) =>
    serveStdio(() => mounted(McpServer, tools), { transport }),
  "mounted on 1.x": (tools, transport) => mounted(McpServerV1, tools).connect(transport),
};

async function open(kind, era, { question, answer, capabilities = { elicitation: {} } } = {}) {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await servers[kind]([toolWith(question)], serverEnd);
  const client = new Client(info, {
    capabilities,
    ...(era === "modern" && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
  });
  if (answer) client.setRequestHandler("elicitation/create", answer);
  if (capabilities.roots) client.setRequestHandler("roots/list", () => ({ roots: [] }));
  await client.connect(clientEnd);
  onTestFinished(() => client.close());
  const params = (extra) => ({ name: "act", arguments: { text: "Do it?" }, ...extra });
  return {
    act: async (extra) => (await client.callTool(params(extra))).content[0].text,
    /** One round, with no help from the client. */
    round: async (extra) => {
      const result = await client.callTool(params(extra), { allowInputRequired: true });
      return { state: result.requestState, outcome: result.content?.[0]?.text ?? "asked" };
    },
  };
}
const answering = (requestState, confirm = yes) => ({ requestState, inputResponses: { confirm } });

describe.each([
  ["served", "legacy"],
  ["served", "modern"],
  ["mounted on 2.x", "legacy"],
  ["mounted on 2.x", "modern"],
  ["mounted on 1.x", "legacy"],
])("%s, for a %s client", (kind, era) => {
  it.each([
    [yes, "approved"],
    [no, "refused"],
    [{ action: "decline", content: { go: true } }, "unanswered"],
    [{ action: "decline", content: { go: false } }, "unanswered"],
    [{ action: "cancel" }, "unanswered"],
    [{ action: "accept", content: {} }, "unanswered"],
    [{ action: "accept" }, "unanswered"],
    [{ action: "accept", content: { go: "true" } }, "unanswered"],
  ])("takes %j as %s, and asks once", async (given, outcome) => {
    const answer = vi.fn(() => given);
    expect(await (await open(kind, era, { answer })).act()).toBe(outcome);
    expect(answer).toHaveBeenCalledOnce();
    expect(answer.mock.calls[0][0].params).toMatchObject({
      message: "Do it?",
      requestedSchema: {
        properties: { go: { type: "boolean", default: false } },
        required: ["go"],
      },
    });
  });

  it.each([{}, { elicitation: { url: {} } }])("cannot ask with %j", async (capabilities) => {
    const { act } = await open(kind, era, { capabilities });
    expect(await act({ inputResponses: { confirm: yes } })).toBe("cannot_ask");
  });

  it("ignores an answer sent with the first call", async () => {
    const { act } = await open(kind, era, { answer: () => no });
    expect(await act({ inputResponses: { confirm: yes } })).toBe("refused");
  });

  it("works after asking for roots", async () => {
    const capabilities = { elicitation: { form: {} }, roots: {} };
    expect(await (await open(kind, era, { capabilities, answer: () => yes })).act()).toBe(
      "approved",
    );
  });

  it.each([
    ["fails", () => Promise.reject(new Error("no screen"))],
    ["hangs", () => new Promise(() => {})],
  ])("gives up on a client that %s", async (_, answer) => {
    const onAbandoned = vi.fn(async () => {});
    const { act } = await open(kind, era, { answer, question: { timeoutMs: 50, onAbandoned } });
    if (era === "legacy") return expect(await act()).toBe("unanswered");
    act().catch(() => {});
    await vi.waitFor(() => expect(onAbandoned).toHaveBeenCalledOnce(), 30_000);
  });
});

describe.each(["served", "mounted on 2.x"])("a modern client's state, %s", (kind) => {
  it("works once, whatever the first answer was", async () => {
    const { round } = await open(kind, "modern");
    for (const [first, outcome] of [
      [yes, "approved"],
      [no, "refused"],
      [{ action: "decline" }, "unanswered"],
    ]) {
      const { state } = await round();
      expect((await round(answering(state, first))).outcome).toBe(outcome);
      expect((await round(answering(state))).outcome).toBe("replayed");
    }
  });

  it("is worthless for another text or subject, or once altered", async () => {
    const { round } = await open(kind, "modern");
    const { state } = await round();
    const [id, expiry, signature] = state.split(".");
    for (const changed of [
      { arguments: { text: "Do more?" } },
      { arguments: { text: "Do it?", subject: "another" } },
      { requestState: `${id}.${Number(expiry) + 1}.${signature}` },
      { requestState: `${"0".repeat(32)}.${expiry}.${signature}` },
      { requestState: "é" },
    ]) {
      expect((await round({ ...answering(state), ...changed })).outcome).toBe("asked");
    }
  });

  it("expires", async () => {
    const { round } = await open(kind, "modern");
    const { state } = await round();
    vi.setSystemTime(Date.now() + 301_000);
    onTestFinished(() => void vi.useRealTimers());
    expect((await round(answering(state))).outcome).toBe("unanswered");
  });

  it("holds across instances that share their approvals, and no others", async () => {
    const approvals = localApprovals();
    const instance = (shared) => open(kind, "modern", { question: { approvals: shared } });
    const [one, two] = [await instance(approvals), await instance(approvals)];
    const stranger = await instance({ ...approvals, key: randomBytes(32) });
    const { state } = await one.round();
    expect((await stranger.round(answering(state))).outcome).toBe("asked");
    expect((await two.round(answering(state))).outcome).toBe("approved");
    expect((await one.round(answering(state))).outcome).toBe("replayed");
  });
});

it("cannot ask when called from code", async () => {
  expect((await callTool(toolWith(), { text: "Do it?" })).text).toBe("cannot_ask");
});
