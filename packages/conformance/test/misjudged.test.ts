// Servers that are easy to blame for the wrong thing, or to let off.
import { describe, expect, test } from "vitest";
import { TOOL_ADVICE } from "../src/advice.js";
import { checkCommand, checkDocument } from "../src/index.js";
import { CARD_TYPE, CATALOG_TYPE, digestOf, goodCard, nestedCatalog } from "./mock/documents.js";
import { errorReply, resultReply } from "./mock/endpoint.js";
import { scripted } from "./mock/programs.js";
import {
  CARD_PATH,
  checkWorld,
  goodWorld,
  idsWith,
  resultFor,
  TOKEN,
  troubles,
} from "./mock/world.js";

const blamed = (report) => idsWith(report, "fail", "warn");
const afterGreeting = ({ path, method }) =>
  path === "/mcp" && !["initialize", "server/discover"].includes(method);

describe("on stdio", () => {
  test("an answer to a notification is not taken for the answer to ping", async () => {
    const report = await checkCommand(scripted("answers-notifications"), { timeoutMs: 60_000 });
    expect(troubles(report)).toEqual(["rpc/envelope"]);
    expect(resultFor(report, "rpc/envelope").message).toContain("notifications/initialized");
  });

  test("a server that answers everything but ping fails", async () => {
    const report = await checkCommand(scripted("ignores-ping"), { timeoutMs: 5000 });
    expect(idsWith(report, "fail")).toEqual(["legacy/ping"]);
  });

  test("a server that crashes after initialize has not passed", async () => {
    expect(
      (await checkCommand(scripted("dies-on-ping"), { timeoutMs: 60_000 })).summary,
    ).toMatchObject({
      outcome: "unchecked",
      reason: expect.stringMatching(/starting with ping.*No handler/),
    });
  });

  test.each([
    ["no-such-env", [`KEY=${TOKEN}`, "node"], "no-such-env"],
    ["no-such-proxy", [`https://weather.test/${TOKEN}`], "no-such-proxy"],
    [`KEY=${TOKEN}`, ["node"], "KEY=… node"],
    ["no-such-npx", ["-y", "weather", TOKEN], "no-such-npx weather"],
  ])("the report's title leaves out the key in %s %j", async (command, args, title) => {
    expect((await checkCommand({ command, args })).target).toBe(title);
  });
});

describe("over HTTP", () => {
  test.each([401, 403, 429, 503])(
    "%i after the greeting is neither a fault nor a pass",
    async (status) => {
      const world = goodWorld();
      world.on(afterGreeting, () => ({ status }));
      const report = await checkWorld(world);
      expect(blamed(report)).toEqual([]);
      expect(report.summary).toMatchObject({
        outcome: "unchecked",
        reason: expect.stringContaining(`HTTP ${status}`),
      });
    },
  );

  test("a 403 for a twisted request alone is judged", async () => {
    const world = goodWorld();
    world.on(
      { method: "server/discover" },
      ({ json }) => json?.error?.code === -32020 && { status: 403 },
    );
    expect(troubles(await checkWorld(world))).toEqual([
      "modern/version-mismatch",
      "modern/method-header",
    ]);
  });

  test("a warning in one era does not hide that the other went unchecked", async () => {
    const world = goodWorld("http://localhost");
    world.on(
      ({ path, headers }) => path === "/mcp" && headers.host !== "localhost",
      (_, { modern, rpc }) => (modern ? { status: 503 } : resultReply(rpc.id, {})),
    );
    const report = await checkWorld(world);
    const { evidence } = resultFor(report, "http/host");
    expect(new Set(evidence.map(({ status }) => status))).toEqual(new Set(["warn", "error"]));
    expect(report.summary.outcome).toBe("unchecked");
  });

  test("a throttled preflight breaks no rule", async () => {
    const world = goodWorld();
    world.on({ verb: "OPTIONS" }, () => ({ status: 429 }));
    const report = await checkWorld(world);
    expect([blamed(report), idsWith(report, "error")]).toEqual([
      [],
      ["hosting/cors-methods", "hosting/cors-headers"],
    ]);
  });

  test.each([
    ["id: 1\ndata:\n\n", "error"],
    [": nothing\n\n", "fail"],
  ])("a legacy stream that ends after %j gives %s", async (text, status) => {
    const world = goodWorld();
    const headers = { "content-type": "text/event-stream" };
    world.on({ modern: false, method: "tools/list" }, () => ({ status: 200, headers, text }));
    expect(resultFor(await checkWorld(world), "rpc/envelope").status).toBe(status);
  });

  test("an endpoint behind a redirect that is built from Host is checked in full", async () => {
    const world = goodWorld("http://localhost");
    world.on({ path: "/mcp/" }, (_, { headers }) => ({
      status: 307,
      headers: { location: `http://${headers.host}/mcp` },
    }));
    const report = await checkWorld(world, { path: "/mcp/" });
    expect([troubles(report), resultFor(report, "http/host").status]).toEqual([[], "pass"]);
  });

  test("a redirect that a POST cannot follow is named", async () => {
    const world = goodWorld();
    world.on({ path: "/old" }, () => ({
      status: 301,
      headers: { location: "/mcp?state=private" },
    }));
    expect((await checkWorld(world, { path: "/old" })).summary.reason).toContain(
      'a redirect to "/mcp"',
    );
  });

  test("the person's header does not undo a probe, whatever its letter case", async () => {
    const headers = { Authorization: `Bearer ${TOKEN}`, host: "localhost" };
    const report = await checkWorld(goodWorld("http://localhost"), { headers });
    expect(resultFor(report, "http/host").status).toBe("pass");
  });

  test("a key in the query is hidden as it was typed", async () => {
    const report = await checkWorld(goodWorld(), { path: `${CARD_PATH}?sig=abcd+efgh/ijk%3D` });
    expect(report.documents[0].where).toBe(`https://weather.test${CARD_PATH}?sig=[hidden]`);
  });

  test("a site that gives its name and version on every path has no card", async () => {
    const world = goodWorld();
    world.on(
      ({ path }) => path !== "/mcp",
      () => ({ status: 200, json: { name: "api", version: "1.0.0" } }),
    );
    const report = await checkWorld(world);
    expect([report.documents, troubles(report)]).toEqual([[], []]);
  });

  test("a card that lists the deprecated transport first leads to the other", async () => {
    const world = goodWorld();
    world.card.remotes.unshift({ type: "sse", url: "https://weather.test/sse" });
    expect((await checkWorld(world, { path: "/" })).server.url).toBe("https://weather.test/mcp");
  });

  test("a page that repeats does not make its tools twins", async () => {
    const world = goodWorld();
    world.onResult({ method: "tools/list" }, (result) =>
      Object.assign(result, { tools: world.tools, nextCursor: "more" }),
    );
    expect(resultFor(await checkWorld(world), "tools/names").status).toBe("error");
  });

  test.each([
    [19.99, "pass"],
    [19.995, "fail"],
  ])("%d as a multiple of 0.01: %s", async (degrees, status) => {
    const world = goodWorld();
    world.tools[0].outputSchema.properties.degrees.multipleOf = 0.01;
    world.onResult({ method: "tools/call" }, (result) =>
      Object.assign(result, { structuredContent: { degrees } }),
    );
    expect(resultFor(await checkWorld(world), "tools/output").status).toBe(status);
  });

  test("a linked file that is not JSON is not held to JSON's limits", async () => {
    const world = goodWorld();
    const table = "1,2,3\n".repeat(150_000);
    world.files = { "/notes.md": ["text/markdown", table] };
    world.catalog.entries[1].digest = digestOf(table);
    expect(troubles(await checkWorld(world))).toEqual([]);
  });
});

describe("parts that are each within their limit", () => {
  const padding = Array(150_000).fill(0);
  const linking = (world, type, urls) => {
    world.catalog.entries = urls.map((url, index) => ({
      identifier: `urn:air:weather.test:n${index}`,
      type,
      url,
    }));
  };

  test("documents share one limit", async () => {
    const world = goodWorld();
    world.files = { "/big": [CATALOG_TYPE, { ...nestedCatalog(), padding }] };
    linking(world, CATALOG_TYPE, ["/big?1", "/big?2", "/big?3"]);
    expect(resultFor(await checkWorld(world), "link/artifact-valid").evidence).toMatchObject([
      { status: "error", message: expect.stringContaining("400000 JSON values") },
    ]);
  });

  test("replies share one limit", async () => {
    const world = goodWorld();
    world.on({ method: "tools/list" }, (reply) => {
      if (reply.json?.result) reply.json.result.padding = padding;
    });
    expect(resultFor(await checkWorld(world), "modern/list-stable").message).toContain(
      "1000000 JSON values",
    );
  });

  test("a broken card that many entries link to is read and probed once", async () => {
    const world = goodWorld();
    world.files = { "/junk": ["text/plain", "junk"] };
    linking(world, CARD_TYPE, Array(20).fill("/junk"));
    await checkWorld(world);
    expect(world.requests.filter(({ path }) => path === "/junk")).toHaveLength(4);
  });

  test("a long value is not repeated in each finding", async () => {
    const world = goodWorld();
    world.card.version = ["x".repeat(2000)];
    world.catalog.entries[0].version = "1.0.0";
    expect(resultFor(await checkWorld(world), "link/version-match").message).toContain(
      "a long array",
    );
  });

  test("a template gives one finding, however many placeholders it has", async () => {
    const remotes = [{ type: "sse", url: "{a}{b}{a}" }];
    const report = await checkDocument(JSON.stringify({ ...goodCard(), remotes }));
    expect(resultFor(report, "card/placeholders").evidence).toMatchObject([
      { message: "remotes[0].url uses {a}, {b} without a definition." },
    ]);
  });

  test("judging stops at the check's time limit", async () => {
    const crowded = JSON.stringify(nestedCatalog(Array(50_000).fill({})));
    const report = await checkDocument(crowded, { timeoutMs: 1, advice: TOOL_ADVICE });
    expect(report.summary.reason).toContain("judging ran past its limit");
    expect(report.summary.reason).toContain(TOOL_ADVICE.timeout);
    expect([report.results.length, report.results.at(-1).status]).toEqual([160, "error"]);
  });
});

test("a server that answers discovery only to list older versions is not judged as modern", async () => {
  const world = goodWorld();
  world.onResult({ method: "server/discover" }, (result) => {
    result.supportedVersions = ["2025-11-25"];
  });
  world.on({ modern: true, method: "tools/list" }, (_, { rpc }) => errorReply(400, rpc.id, -32022));
  world.card.remotes[0].supportedProtocolVersions = ["2025-11-25"];
  const report = await checkWorld(world);
  expect([report.server.eras, troubles(report)]).toEqual([["legacy"], []]);
});
