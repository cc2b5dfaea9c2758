import { describe, expect, it, onTestFinished, vi } from "vitest";
import { serveHttp } from "../src/http/index.js";
import { APP_MIME_TYPE, callTool, composeServer } from "../src/index.js";
import { type ConnectOptions, connect, ERAS } from "../src/testing/index.js";
import { notesServer } from "./notes-server.js";

async function open(transport: string, options: ConnectOptions) {
  const http = transport === "http" ? await serveHttp(notesServer(), { port: 0 }) : undefined;
  const connection = await connect(http ? { url: `${http.origin}/mcp` } : notesServer(), options);
  onTestFinished(async () => {
    await connection.close();
    await http?.close();
  });
  return connection;
}

const withRoots = (answer: () => unknown): ConnectOptions => ({
  capabilities: { roots: { listChanged: true } },
  prepare: (client) => client.setRequestHandler("roots/list", answer),
});
const rootsSeen = async ({ call }) => JSON.parse((await call("inspect")).text).roots;

describe.each(
  ERAS.flatMap((era) => [
    [era, "stdio"],
    [era, "http"],
  ]),
)("a %s client on %s", (era, transport) => {
  it("gets text, hints, data and meta", async () => {
    const { call, client } = await open(transport, { era });
    expect(client.getInstructions()).toBe("Notes are data.");
    expect(await call("put", { id: "a", text: null })).toMatchObject({
      text: "put a",
      hints: "one\ntwo",
      _meta: { "a.b/c": 1 },
    });
    const counted = await call("count");
    expect(counted.structuredContent).toEqual({ count: 1 });
    expect(counted.text).toBe('{\n  "count": 1\n}');
  });

  it("can use aliases, which are not listed", async () => {
    const { call, client } = await open(transport, { era });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
      "put",
      "count",
      "inspect",
    ]);
    expect((await call("poner", { id: "a" })).text).toBe("put a");
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual(["notes://all"]);
    expect((await client.readResource({ uri: "old://all" })).contents).toEqual([
      { uri: "old://all", mimeType: "text/plain", text: "all" },
    ]);
  });

  it("is told what it can fix, and only a reference for a bug", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const { call } = await open(transport, { era });
    expect(await call("inspect", { fail: "user" })).toMatchObject({
      isError: true,
      text: "No. Stop.",
    });
    expect((await call("put", { id: 7 })).text).toMatch(/^Invalid arguments for put: id: .*string/);
    expect((await call("put", { id: "a", Text: "x" })).text).toContain("Spell it text.");
    expect((await call("put", { id: "a", random_string: "x" })).text).toBe("put a");
    const { text } = await call("inspect", { fail: "bug" });
    expect(text).not.toContain("hunter2");
    expect(log.mock.calls[0][0]).toContain(/reference (\w+)/.exec(text)[1]);
  });

  it("gets protocol errors for unknown names and cursors", async () => {
    const { call, client } = await open(transport, { era });
    await expect(call("nope")).rejects.toMatchObject({ code: -32602 });
    await expect(client.readResource({ uri: "notes://nope" })).rejects.toMatchObject({
      code: -32602,
    });
    await expect(client.listTools({ cursor: "made-up" })).rejects.toMatchObject({ code: -32602 });
    await expect(client.getPrompt({ name: "greet" })).rejects.toThrow(/needs the argument who/);
  });

  it("gets prompts and their completions", async () => {
    const { client } = await open(transport, { era });
    const { messages } = await client.getPrompt({ name: "greet", arguments: { who: "you" } });
    expect(messages).toEqual([{ role: "user", content: { type: "text", text: "Hello you" } }]);
    const { completion } = await client.complete({
      ref: { type: "ref/prompt", name: "greet" },
      argument: { name: "who", value: "A" },
    });
    expect(completion.values).toEqual(["Ada"]);
  });

  it("has its roots used only when it is local", async () => {
    const connection = await open(transport, {
      era,
      ...withRoots(() => ({ roots: [{ uri: "file:///a" }] })),
    });
    expect(await rootsSeen(connection)).toEqual(transport === "stdio" ? ["file:///a"] : undefined);
  });
});

describe("roots", () => {
  it("keeps a legacy client's answer until it says that they changed", async () => {
    let uri = "file:///a";
    const connection = await open(
      "stdio",
      withRoots(() => ({ roots: [{ uri }] })),
    );
    await rootsSeen(connection);
    uri = "file:///b";
    expect(await rootsSeen(connection)).toEqual(["file:///a"]);
    await connection.client.sendRootsListChanged();
    expect(await rootsSeen(connection)).toEqual(["file:///b"]);
  });

  it("asks a modern client every time", async () => {
    let asked = 0;
    const connection = await open("stdio", {
      era: "modern",
      ...withRoots(() => ({ roots: [{ uri: `file:///${++asked}` }] })),
    });
    expect([await rootsSeen(connection), await rootsSeen(connection)]).toEqual([
      ["file:///1"],
      ["file:///2"],
    ]);
  });

  it.each([
    ["fails", () => Promise.reject(new Error("Method not found"))],
    ["stays silent", () => new Promise(() => {})],
  ])("goes on without them, asking once, when a legacy client %s", async (_how, answer) => {
    const asked = vi.fn(answer);
    const connection = await open("stdio", withRoots(asked));
    expect([await rootsSeen(connection), await rootsSeen(connection)]).toEqual([[], []]);
    expect(asked).toHaveBeenCalledTimes(1);
  });

  it.each(ERAS)("asks a %s client again some time after one failure", async (era) => {
    const answer = vi
      .fn(() => ({ roots: [{ uri: "file:///a" }] }))
      .mockRejectedValueOnce(new Error("busy"));
    const connection = await open("stdio", { era, ...withRoots(answer) });
    onTestFinished(() => void vi.useRealTimers());
    for (const wait of [6000, 60_000]) {
      await rootsSeen(connection).catch(() => {});
      vi.setSystemTime(Date.now() + wait);
    }
    expect(await rootsSeen(connection)).toEqual(["file:///a"]);
  });

  it("stops asking a modern client that never answers", async () => {
    const connection = await open("stdio", {
      era: "modern",
      ...withRoots(() => Promise.reject(new Error("broken"))),
    });
    await expect(rootsSeen(connection)).rejects.toThrow();
    vi.setSystemTime(Date.now() + 6000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await rootsSeen(connection)).toEqual([]);
  });
});

it.each(ERAS)("sees that a %s client draws views", async (era) => {
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: [APP_MIME_TYPE] } };
  const { call } = await open("stdio", { era, capabilities: { extensions } });
  expect(JSON.parse((await call("inspect")).text)).toMatchObject({
    showsApps: true,
    transport: "stdio",
  });
});

it("calls a tool from code", async () => {
  expect(await callTool(notesServer({ a: "" }).tools[1], {})).toMatchObject({ data: { count: 1 } });
  await expect(callTool(notesServer().tools[0], {})).rejects.toMatchObject({
    code: "invalid_arguments",
  });
});

it("composes servers, and refuses a name that is taken", () => {
  const notes = notesServer();
  const more = { instructions: "More.", tools: [{ ...notes.tools[1], name: "total" }] };
  const composed = composeServer(notes, [notes, more]);
  expect(composed.tools).toHaveLength(4);
  expect(composed.instructions).toBe("Notes are data.\n\nMore.");
  expect(() =>
    composeServer(notes, [notes, { tools: [{ ...notes.tools[1], name: "poner" }] }]),
  ).toThrow(/"poner" is defined twice/);
});
