import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { samplesFolder } from "../../../test/support/folders.js";
import { checkDocument, formatReport } from "../src/index.js";
import { JsonNode } from "../src/json/node.js";
import { catalogToSign, goodAgent, goodCard, goodCatalog, signAll } from "./mock/documents.js";
import {
  CARD_PATH,
  CATALOG_PATH,
  checkWorld,
  goodWorld,
  idsWith,
  resultFor,
  troubles,
} from "./mock/world.js";

const offline = { resolve: expect.unreachable, connect: expect.unreachable };
const checkValue = (value, options?) =>
  checkDocument(JSON.stringify(value), { network: offline, ...options });
const kindsIn = (report) => report.documents.map(({ kind }) => kind);

describe("a URL", () => {
  test.each(["/", CARD_PATH, CATALOG_PATH])("at %s leads to the server", async (path) => {
    const report = await checkWorld(goodWorld(), { path });
    expect(report.server).toMatchObject({
      url: "https://weather.test/mcp",
      eras: ["legacy", "modern"],
    });
    expect(resultFor(report, "live/name").status).toBe("pass");
    expect(troubles(report)).toEqual([]);
  });

  test.each([403, 404])(
    "of a static site that gives POSTs %i is judged on its documents",
    async (status) => {
      const world = goodWorld();
      world.card.remotes = [];
      world.on({ verb: "POST" }, () => ({ status }));
      const report = await checkWorld(world, { path: "/" });
      expect(report).toMatchObject({ server: undefined, summary: { outcome: "passed", error: 0 } });
    },
  );

  test.each([
    ["a Link header", { headers: { link: '</a.css>; rel=preload, </ai.json>; rel="ai-catalog"' } }],
    ["a link element", { text: "<html><LINK href='/ai.json' rel=ai-catalog>" }],
  ])("finds the catalog through %s", async (_, home) => {
    const world = goodWorld();
    world.files = {
      "/ai.json": ["application/ai-catalog+json", world.catalog],
      [CATALOG_PATH]: [],
    };
    world.on({ path: "/" }, () => ({ status: 200, ...home }));
    expect((await checkWorld(world)).documents[0].where).toBe("https://weather.test/ai.json");
  });

  test("that wants a token is not passed on the strength of its card", async () => {
    const report = await checkWorld(goodWorld(), { headers: {} });
    expect(report.summary).toMatchObject({ outcome: "unchecked", fail: 0, warn: 0 });
    expect(resultFor(report, "http/auth").status).toBe("pass");
    expect(resultFor(report, "legacy/ping").status).toBe("error");
  });

  test("with only tools and no documents has nothing to answer for", async () => {
    const world = Object.assign(goodWorld(), {
      capabilities: { tools: {} },
      resources: undefined,
      card: undefined,
      catalog: undefined,
      agent: undefined,
    });
    delete world.tools[0]._meta;
    const report = await checkWorld(world);
    expect(troubles(report)).toEqual([]);
    expect(idsWith(report, "skip")).toEqual(
      expect.arrayContaining([
        "card/json",
        "modern/name-header",
        "modern/resource-missing",
        "apps/view",
      ]),
    );
  });

  test("that is public and allows every origin is only warned", async () => {
    const world = goodWorld();
    world.on({ path: "/mcp" }, (reply) => reply.status === 403 && { status: 200 });
    expect(resultFor(await checkWorld(world), "http/origin").status).toBe("warn");
  });

  test.each([
    [
      "has expired",
      (world) => Object.assign(world.catalog.signature, { expiresAt: "2025-01-02T00:00:00Z" }),
    ],
    ["does not allow its key", (world) => Object.assign(world.did, { assertionMethod: [] })],
    ["publishes no DID document", (world) => Object.assign(world, { did: undefined })],
  ])("fails a signature that says: %s", async (words, fault) => {
    const world = Object.assign(goodWorld(), { catalog: catalogToSign() });
    fault(world);
    expect(resultFor(await checkWorld(world), "signature/verifies")).toMatchObject({
      status: "fail",
      message: expect.stringContaining(words),
    });
  });
});

describe("a document", () => {
  test.each([
    ["card", goodCard()],
    ["catalog", goodCatalog()],
    ["a2a", goodAgent()],
  ])("is recognised as %s, whole or cut short, and reaches no network", async (kind, value) => {
    const report = await checkValue(value);
    expect([kindsIn(report)[0], troubles(report)]).toEqual([kind, []]);
    const cut = await checkDocument(JSON.stringify(value, null, 2).slice(0, -2));
    expect([kindsIn(cut), cut.summary.fail]).toEqual([[kind], 1]);
  });

  test("of no known kind is checked only when the kind is given", async () => {
    const manifest = { name: "a", version: "1.0.0", dependencies: {} };
    expect((await checkValue(manifest)).summary).toMatchObject({
      outcome: "unchecked",
      reason: expect.stringContaining("--kind"),
    });
    expect((await checkValue(manifest, { kind: "card" })).summary.outcome).toBe("failed");
  });

  test("with links to other hosts says that they were not followed", async () => {
    expect(formatReport(await checkValue(goodCatalog()))).toContain(
      "Links to other hosts were not followed. Add --follow-links",
    );
  });

  test("with a syntax error is told the line", async () => {
    const report = await checkDocument('{\n  "specVersion": "0.9",\n  "entries": [,]\n}');
    expect(resultFor(report, "catalog/json").message).toContain("line 3, column 15");
  });

  test("in the abandoned draft's shape fails once, by name", async () => {
    const report = await checkValue({ serverInfo: { name: "a", version: "1" }, transport: {} });
    expect(troubles(report)).toEqual(["card/schema-uri"]);
    expect(resultFor(report, "card/schema-uri").message).toContain("abandoned draft");
  });

  test("of a later major version is not judged by these rules", async () => {
    expect(troubles(await checkValue({ specVersion: "2.0", entries: 1 }))).toEqual([
      "catalog/spec-version-known",
    ]);
  });

  test("gets only notes for what is merely new or foreign", async () => {
    const data = goodCard();
    data.remotes[0].supportedProtocolVersions = ["2099-01-01"];
    const entries = [
      {
        identifier: "https://weather.test/a",
        type: "application/mcp-server-card+json",
        data,
        unheardOf: 1,
      },
    ];
    const report = await checkValue({ specVersion: "0.9", entries });
    expect(troubles(report)).toEqual([]);
    for (const id of ["card/protocol-versions", "entry/identifier-air"])
      expect(resultFor(report, id).evidence[0].status).toBe("note");
  });

  test("never has its credentials repeated", async () => {
    const key = `ghp_${"aB3".repeat(12)}`;
    const report = await checkValue({ ...goodCard(), websiteUrl: `see ${key}` });
    expect(troubles(report)).toEqual(["card/website", "card/no-secrets"]);
    expect(JSON.stringify(report)).not.toContain(key.slice(0, 10));
  });
});

/** Replaces the nth value in `root`. */
function replaceWithin(root, nth, value) {
  const owners = new JsonNode(root)
    .everything()
    .filter((node) => node.value && typeof node.value === "object");
  const places = owners.flatMap((owner) =>
    Object.keys(owner.value).map((key) => [owner.value, key]),
  );
  const [owner, key] = places[nth % places.length];
  owner[key] = value;
}
const anyValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.string({ unit: "binary" }),
  fc.constantFrom(null, [], {}, [null], "\ud800", "https://", undefined),
);

test("no value anywhere in a document makes a rule throw", async () => {
  const signed = catalogToSign();
  await signAll(signed);
  const documents = fc.constantFrom(
    ["card", goodCard()],
    ["catalog", goodCatalog()],
    ["catalog", signed],
    ["a2a", goodAgent()],
  );
  const property = fc.asyncProperty(
    documents,
    fc.nat(999),
    anyValue,
    async ([kind, good], nth, value) => {
      const document = structuredClone(good);
      replaceWithin(document, nth, value);
      expect((await checkValue(document, { kind })).summary.outcome).not.toBe("unchecked");
    },
  );
  await fc.assert(property, { numRuns: Number(process.env.FC_RUNS ?? 400) });
});

test("no value anywhere in a server's replies makes a rule throw", async () => {
  const property = fc.asyncProperty(fc.nat(999), anyValue, async (nth, value) => {
    const world = goodWorld();
    world.on(
      { path: "/mcp" },
      ({ json }, { rpc }) =>
        json && rpc.id > 2 && replaceWithin(json, nth + rpc.id, structuredClone(value)),
    );
    expect((await checkWorld(world)).server.eras).toHaveLength(2);
  });
  await fc.assert(property, { numRuns: Number(process.env.FC_RUNS ?? 400) / 20 });
});

const samples = samplesFolder("discovery");
if (samples) {
  const verdicts = {
    "server-card/valid/minimal": [[], []],
    "server-card/valid/remote-extensions-info": [[], []],
    "server-card/valid/templated-remote": [[], []],
    "server-card/invalid/bad-name-pattern": [["card/name"], []],
    "server-card/invalid/date-versioned-schema": [["card/schema-uri"], []],
    "server-card/invalid/missing-name": [["card/name"], []],
    "server-card/invalid/missing-schema": [["card/schema-uri"], []],
    "server-card/invalid/non-object-extension-info": [["card/extensions-info"], []],
    "server-card/invalid/wrong-schema-name": [["card/schema-uri"], []],
    "a2a/sample-agent-card": [[], []],
    "published/mattpyle.server-card": [[], ["card/protocol-versions"]],
    "published/llm-council.server-card": [[], ["card/meta-namespaced"]],
    "published/deepworkplan.server-card": [["card/schema-uri"], ["card/no-primitives"]],
    "published/dlog.ai-catalog": [[], ["catalog/spec-version-known", "entry/identifier-air"], 1],
    "published/datarobot.ai-catalog": [
      [],
      ["catalog/spec-version-known", "entry/identifier-air"],
      13,
    ],
  };
  const files = readdirSync(samples, { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.endsWith(".json") && !name.startsWith("schemas"));

  test.each(files)("the sample %s gets its known verdict", async (file) => {
    const [failures, warnings, entries] = verdicts[file.replace(/\.json$/, "")];
    const report = await checkDocument(readFileSync(join(samples, file), "utf8"), {
      network: offline,
    });
    expect([idsWith(report, "fail", "error"), idsWith(report, "warn")]).toEqual([
      failures,
      warnings,
    ]);
    expect(report.documents).toHaveLength(1);
    if (!entries) return;
    expect(report.documents[0].level).toBe(2);
    expect(resultFor(report, "entry/identifier-air").evidence).toHaveLength(entries);
  });
}
