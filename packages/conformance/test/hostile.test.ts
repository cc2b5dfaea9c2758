import { describe, expect, test } from "vitest";
import { freePort } from "../../../test/support/commands.js";
import { checkCommand, checkDocument, checkUrl, formatReport } from "../src/index.js";
import { CARD_TYPE, CATALOG_TYPE, goodCard, nestedCatalog } from "./mock/documents.js";
import { resultReply } from "./mock/endpoint.js";
import { listenOnLoopback } from "./mock/network.js";
import { scripted } from "./mock/programs.js";
import { CARD_PATH, checkWorld, goodWorld, idsWith, resultFor, TOKEN } from "./mock/world.js";

const everyFormat = (report) =>
  ["text", "json", "markdown", "junit"]
    .map((format) => formatReport(report, format, { verbose: true }))
    .join("\n");

function expectUnchecked(report, reason) {
  expect(report.summary).toMatchObject({
    outcome: "unchecked",
    pass: 0,
    reason: expect.stringMatching(reason),
  });
}

const endlessly = (type, piece) => (_, response) => {
  response.writeHead(200, { "content-type": type });
  const write = () => response.destroyed || response.write(piece, () => setImmediate(write));
  write();
};
const always =
  (status, headers, body = "") =>
  (_, response) =>
    response.writeHead(status, headers).end(body);
const JSON_TYPE = { "content-type": "application/json" };
const STREAM = "text/event-stream";

describe("a broken endpoint is not checked, and never passes", () => {
  test.each([
    ["hangs", () => {}, /no complete answer came within 0.3 s.*--timeout/, 300],
    [
      "drips for ever",
      (_, response) => response.writeHead(200, { "content-type": STREAM }).write(": wait\n\n"),
      /within 0.3 s/,
      300,
    ],
    ["sends an endless body", endlessly("application/json", " ".repeat(2 ** 16)), /limit of 8 MiB/],
    ["sends an endless event", endlessly(STREAM, "x".repeat(2 ** 16)), /limit of 8 MiB/],
    [
      "streams notifications without end",
      endlessly(STREAM, 'data: {"jsonrpc":"2.0","method":"a"}\n\n'.repeat(99)),
      /over 1000 messages/,
    ],
    ["nests JSON deeply", always(200, JSON_TYPE, "[".repeat(1e6)), /deeper than the limit of 100/],
    ["redirects to itself", always(307, { location: "/mcp" }), /redirects form a loop/],
    [
      "redirects without end",
      (request, response) => response.writeHead(307, { location: `${request.url}x` }).end(),
      /more than 5 times/,
    ],
    ["compresses unasked", always(200, { ...JSON_TYPE, "content-encoding": "gzip" }), /compressed/],
    ["drops the connection", (request) => request.socket.destroy(), /connection was closed/],
    ["does not speak HTTP", (request) => request.socket.end("hello\r\n\r\n"), /not valid HTTP/],
    ["refuses access", always(403, {}), /HTTP 403.*--header/],
    ["is overloaded", always(503, {}), /initialize got HTTP 503/],
    ["answers everything with JSON", always(200, JSON_TYPE, '{"status":"ok"}'), /not JSON-RPC/],
    [
      "is on HTTP+SSE",
      (request, response) =>
        request.method === "GET" && request.url === "/mcp"
          ? response
              .writeHead(200, { "content-type": STREAM })
              .write("event: endpoint\ndata: /m\n\n")
          : response.writeHead(404).end(),
      /deprecated HTTP\+SSE/,
    ],
  ])("one that %s", async (_, listener, reason, timeoutMs = 60_000) => {
    const { origin } = await listenOnLoopback(listener);
    expectUnchecked(await checkUrl(`${origin}/mcp`, { timeoutMs, followLinks: false }), reason);
  });

  test("one that is not listening", async () => {
    expectUnchecked(
      await checkUrl(`http://127.0.0.1:${await freePort()}/mcp`),
      /nothing is listening/,
    );
  });

  test("a site that answers every path with a page has no card", async () => {
    const { origin } = await listenOnLoopback(
      always(200, { "content-type": "text/html" }, '<!doctype html><p>"name" "version"'),
    );
    const report = await checkUrl(`${origin}/mcp`, { followLinks: false });
    expectUnchecked(report, /No MCP server answered/);
    expect(resultFor(report, "card/json")).toMatchObject({
      status: "skip",
      message: expect.stringMatching(/No Server Card found.*web page/),
    });
  });

  test("a name that never resolves", async () => {
    const network = { resolve: () => new Promise(() => {}), connect: expect.unreachable };
    expectUnchecked(await checkUrl("https://slow.test/mcp", { network, timeoutMs: 50 }), /within/);
  });
});

describe("a broken process", () => {
  test.each([
    ["hang", /no complete answer/, 300],
    ["crash", /ended with status 1, saying "Error: API_KEY is not set"/],
    ["endless-line", /longer than the limit/],
    ["endless-lines", /flooded/],
  ])("%s", async (fault, reason, timeoutMs = 60_000) => {
    expectUnchecked(await checkCommand(scripted(fault), { timeoutMs }), reason);
  });

  test("a command that does not exist", async () => {
    expectUnchecked(await checkCommand({ command: "no-such-mcp-server" }), /was not found/);
  });

  test("one that dies on server/discover is a legacy server", async () => {
    const report = await checkCommand(scripted("dies-on-unknown"), { timeoutMs: 60_000 });
    expect(report).toMatchObject({ server: { eras: ["legacy"] }, summary: { outcome: "passed" } });
  });
});

describe("a server that is partly broken", () => {
  test("pages that repeat end the listing", async () => {
    const world = goodWorld();
    world.onResult({ method: "tools/list" }, (result) =>
      Object.assign(result, { nextCursor: "more" }),
    );
    expect(resultFor(await checkWorld(world), "rpc/capabilities")).toMatchObject({
      status: "error",
      message: expect.stringContaining("repeat without end"),
    });
  });

  test("a tool that reports an error has not passed", async () => {
    const world = goodWorld();
    world.on({ method: "tools/call" }, (_, { rpc }) =>
      resultReply(rpc.id, { content: [{ type: "text", text: "No." }], isError: true }),
    );
    expect(idsWith(await checkWorld(world), "error")).toEqual([
      "tools/output",
      "tools/output-text",
    ]);
  });

  test("a card whose server is down is incomplete, and says why once", async () => {
    const world = goodWorld();
    world.on({ path: "/mcp" }, () => ({ status: 502 }));
    const text = formatReport(await checkWorld(world, { path: CARD_PATH }));
    expect(text.match(/No MCP server answered/g)).toHaveLength(1);
    expect(text).toMatch(/^Incomplete: /m);
  });

  test("a pattern that never finishes is stopped", async () => {
    const world = goodWorld();
    world.tools[0].outputSchema = { type: "object", additionalProperties: { pattern: "^(a+)+$" } };
    world.onResult({ method: "tools/call" }, (result) =>
      Object.assign(result, { structuredContent: { a: `${"a".repeat(80)}!` } }),
    );
    expect(resultFor(await checkWorld(world), "tools/output").message).toMatch(/took longer/);
  });

  test("terminal escapes, markup and direction marks are shown as text", async () => {
    const world = goodWorld();
    const nasty = "\u001b]0;x\u0007\u009b2J\u202e\r\n</failure><img src=x>`";
    Object.assign(world.info, { name: nasty, version: nasty });
    world.tools[1].name = nasty;
    world.card._meta = { [nasty]: 1 };
    const report = await checkWorld(world);
    expect(everyFormat(report)).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(formatReport(report, "junit")).not.toContain("<img");
    expect(
      formatReport(report, "markdown").replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, ""),
    ).not.toContain("<img");
  });
});

describe("links", () => {
  function linkingTo(url, type = CARD_TYPE) {
    const world = goodWorld();
    world.catalog.entries = [{ identifier: "urn:air:weather.test:linked", type, url }];
    return world;
  }
  const hostsDialled = (world) => [
    ...new Set(world.network.dialled.map(({ hostname }) => hostname)),
  ];
  const names = {
    "inside.test": ["10.0.0.5"],
    "mixed.test": ["203.0.114.1", "fd00::1"],
    "mapped.test": ["::ffff:127.0.0.1"],
    "link-local.test": ["fe80::1"],
  };
  const refused = [
    ...Object.keys(names).map((name) => [`https://${name}/card`, /private or loopback/]),
    ["https://localhost/card", /private or loopback/],
    ["https://0x7f.1/card", /private or loopback/],
    ["https://[::1]/card", /private or loopback/],
    ["http://files.test/card", /only over HTTPS/],
    ["file:///card.json", /only over HTTPS/],
    ["https://ann:hunter2@files.test/card", /holds credentials/],
  ];

  describe.each(refused)("%s is never dialled", (url, reason) => {
    test.each(["linked", "redirected to"])("when %s", async (how) => {
      const world = linkingTo(how === "linked" ? url : "/moved");
      world.on({ path: "/moved" }, () => ({ status: 302, headers: { location: url } }));
      const report = await checkWorld(world, { names });
      expect(resultFor(report, "link/media-type")).toMatchObject({
        status: "error",
        message: expect.stringMatching(reason),
      });
      expect(hostsDialled(world)).toEqual(["weather.test"]);
      expect(everyFormat(report)).not.toContain("hunter2");
    });
  });

  test("a name is resolved once, so it cannot be rebound", async () => {
    const world = goodWorld();
    await checkWorld(world);
    expect(world.network.resolved).toEqual(["weather.test", "files.test"]);
  });

  test("a loopback target opens no other port of this machine", async () => {
    const world = goodWorld("http://localhost:3000");
    world.catalog.entries[1].url = "https://localhost:3001/notes.md";
    await checkWorld(world);
    expect(world.network.dialled.filter(({ port }) => port !== 3000)).toEqual([]);
  });

  test("with following off, only the named origin is reached", async () => {
    const world = goodWorld();
    await checkWorld(world, { followLinks: false });
    expect(world.network.resolved).toEqual(["weather.test"]);
  });

  test("at most 100 are followed", async () => {
    const world = goodWorld();
    world.catalog.entries = Array.from({ length: 150 }, (_, index) => ({
      identifier: `urn:air:weather.test:n${index}`,
      type: "text/markdown",
      url: `/notes.md?${index}`,
    }));
    const report = await checkWorld(world);
    expect(world.requests.filter(({ path }) => path === "/notes.md")).toHaveLength(100);
    expect(resultFor(report, "link/media-type").message).toContain("at most 100 links");
  });

  test.each([
    [4, "pass"],
    [5, "warn"],
  ])("catalogs nested %i deep: %s", async (depth, status) => {
    let catalog = nestedCatalog();
    for (let level = 0; level < depth; level++)
      catalog = nestedCatalog([
        { identifier: "urn:air:weather.test:a", type: CATALOG_TYPE, data: catalog },
      ]);
    expect(resultFor(await checkDocument(JSON.stringify(catalog)), "catalog/depth").status).toBe(
      status,
    );
  });
});

describe("the person's headers", () => {
  test("go to the named origin only, even through a redirect", async () => {
    const world = goodWorld();
    world.on(
      ({ path, headers }) => path === CARD_PATH && headers.host === "weather.test",
      () => ({ status: 302, headers: { location: `https://weather.test:8443${CARD_PATH}` } }),
    );
    await checkWorld(world);
    const elsewhere = world.requests.filter(({ headers }) => headers.host !== "weather.test");
    expect(new Set(elsewhere.map(({ headers }) => headers.host))).toEqual(
      new Set(["files.test", "weather.test:8443"]),
    );
    expect(elsewhere.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test("are hidden however long they are", async () => {
    const token = Array.from({ length: 800 }, (_, index) => `t${index}`).join("");
    const world = Object.assign(goodWorld(), { token });
    world.tools[1].name = `for ${token}`;
    const report = await checkWorld(world, { headers: { Authorization: `Bearer ${token}` } });
    expect(resultFor(report, "tools/names").message).toBe('A tool is named "for [hidden]".');
  });

  test("are hidden in a form's encoding, and in a JSON Pointer", async () => {
    const token = "a/s3cret+b~c";
    const world = Object.assign(goodWorld(), { token });
    world.tools[1].name = `${new URLSearchParams({ token })}`.replace("token", "for");
    world.tools[1].inputSchema.properties = { [token]: { type: "text" } };
    const report = await checkWorld(world, { headers: { Authorization: `Bearer ${token}` } });
    expect(idsWith(report, "fail", "warn")).toEqual(["tools/schemas", "tools/names"]);
    expect(everyFormat(report)).not.toContain("s3cret");
  });

  test("are hidden when the server echoes them, even where a quote is cut", async () => {
    const world = goodWorld();
    world.info.name = `${"x".repeat(105)} ${TOKEN}`;
    world.tools[1].name = `Bearer ${TOKEN}`;
    const printed = everyFormat(await checkWorld(world));
    expect(printed).toContain("[hidden]");
    expect(printed).not.toContain(TOKEN.slice(0, 6));
  });
});

test("only the tool that was named is called, once, and no session is left open", async () => {
  const world = goodWorld();
  await checkWorld(world);
  expect(
    world.requests
      .filter(({ method }) => method === "tools/call")
      .map(({ rpc }) => rpc.params.name),
  ).toEqual(["forecast"]);
  expect(world.sessions.size).toBe(0);
});

test.each([
  ["nested", `{"entries":${"[".repeat(1e5)}`, /deeper than/],
  ["long", JSON.stringify({ ...goodCard(), title: "x".repeat(2 ** 23) }), /limit of 8 MiB/],
  ["crowded", JSON.stringify({ entries: Array(200_001).fill(0) }), /200000 JSON values/],
])("a document that is too %s is refused", async (_, text, reason) => {
  expectUnchecked(await checkDocument(text), reason);
});
