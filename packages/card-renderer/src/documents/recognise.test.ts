import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { samplesFolder } from "../../../../test/support/folders.js";
import { agentCard, catalog, serverCard } from "../../test/cards.js";
import { renderMarkdown } from "../markdown/card.js";
import { renderHtml } from "../page/page.js";
import { cardFromDocument } from "./recognise.js";

const read = (document) => cardFromDocument(JSON.stringify(document), "It");

test("a Server Card", () => {
  expect(read(serverCard)).toMatchObject({
    name: "Tide Tables",
    title: "MCP server · v1.4.0",
    domain: "example.com",
    chips: ["streamable-http"],
    details: [
      { label: "Name", value: "com.example/tides" },
      { label: "Website", value: "https://www.example.com/tides" },
      { label: "Endpoint", value: "https://{port}.example.com/mcp" },
      { label: "Headers", value: "Authorization" },
    ],
    discovery: [{ concern: "context", source: "AGENTS.md", mediaType: "text/markdown" }],
  });
  expect(renderHtml(read(serverCard))).not.toMatch(/hunter2|href="https:\/\/\{/);
});

test("a Server Card of the abandoned draft", () => {
  expect(read({ serverInfo: { name: "old", version: 2 }, tools: [{ name: "go" }] })).toMatchObject({
    name: "old",
    title: "MCP server · v2",
    skills: [{ name: "go", kind: "tool" }],
  });
});

const rowsOf = ({ details }) => details.map(({ label, value }) => `${label}: ${value}`);

test("the draft's own version is not the server's, and a closed server does not look open", () => {
  const card = read({
    version: "1.0",
    protocolVersion: "2025-06-18",
    serverInfo: { name: "tides", version: "3.2.1" },
    capabilities: { tools: { listChanged: true }, logging: {} },
    authentication: { required: true, schemes: ["oauth2"] },
    tools: ["dynamic"],
  });
  expect(card).toMatchObject({
    title: "MCP server · v3.2.1",
    chips: ["sign-in required"],
    skills: [],
  });
  expect(rowsOf(card)).toEqual([
    "Name: tides",
    "Capabilities: logging, tools",
    "Protocols: 2025-06-18",
    "Sign-in: required: oauth2",
  ]);
  expect(read({ version: "1.0", serverInfo: { name: "tides" } }).title).toBe("MCP server");
});

test.each([
  [{ name: "a/b", websiteUrl: "https://github.com/a/b" }, undefined],
  [
    { ...serverCard, websiteUrl: "https://gitlab.com/a", remotes: [{ url: "https://a.example" }] },
    "a.example",
  ],
  [{ entries: [], host: { identifier: "did:web:github.com:a" } }, undefined],
  [{ entries: [], host: { documentationUrl: "https://a.github.io/b" } }, "a.github.io"],
])("a host that everyone shares is nobody's domain: %j", (document, domain) => {
  expect(read(document).domain).toBe(domain);
});

test("a server.json keeps its packages and what they need, and no value", () => {
  const key = { name: "KEY", isRequired: true, isSecret: true, default: "hunter2" };
  const server = {
    name: "com.example/tides",
    remotes: [{ url: "https://a.example", headers: [key] }],
    packages: [
      {
        registryType: "npm",
        identifier: "tides",
        version: "1.0.0",
        transport: { type: "stdio" },
        environmentVariables: [key],
      },
    ],
  };
  expect(rowsOf(read(server)).slice(2)).toEqual([
    "Headers: KEY (required, secret)",
    "Package: tides 1.0.0 (npm, stdio)",
    "Environment: KEY (required, secret)",
  ]);
  expect(read({ server, _meta: {} })).toEqual(read(server));
});

test("catalog entries that differ in version are told apart, and name their publisher", () => {
  const entries = ["1.0.0", "2.0.0"].map((version) => ({
    ...catalog.entries[0],
    data: { ...serverCard, version },
    publisher: { displayName: "Harbour Office" },
  }));
  const card = read({ ...catalog, entries });
  for (const drawn of [renderHtml(card), renderMarkdown(card, { detail: "full" })]) {
    expect(drawn).toMatch(/v1\.0\.0.*v2\.0\.0.*Tide Tables v1\.0\.0.*Tide Tables v2\.0\.0/s);
    expect(drawn).toContain("Publisher: Harbour Office");
    expect(drawn).not.toContain("hunter2");
  }
});

test.each([
  [
    { apiKeySecurityScheme: { location: "header", name: "X-Key" } },
    { securityRequirements: [{ schemes: { main: {} } }] },
    "required: API key in header X-Key (main)",
  ],
  [
    { type: "http", scheme: "bearer" },
    { security: [{ main: [] }] },
    "required: HTTP bearer (main)",
  ],
  [{ type: "oauth2" }, { security: [{ main: [] }, {}] }, "OAuth 2 (main)"],
])("an agent says what kind of sign-in it has: %j", (main, more, words) => {
  const skills = [{ name: "Plan", examples: ["Take me to Oslo"] }];
  const card = read({ ...agentCard, skills, securitySchemes: { main }, ...more });
  expect(rowsOf(card)).toContain(`Sign-in: ${words}`);
  expect(renderHtml(card)).toContain("Take me to Oslo");
});

test("a document copied with its BOM and code fence", () => {
  const fenced = `\ufeff\`\`\`json\r\n${JSON.stringify(serverCard)}\r\n\`\`\`\r\n`;
  expect(cardFromDocument(fenced, "It")).toEqual(read(serverCard));
});

test("an AI Catalog", () => {
  expect(read(catalog)).toMatchObject({
    name: "Harbour Office",
    title: "AI Catalog · 2 entries",
    oneLiner: "Lists Tide Tables, Rules.",
    domain: "example.com",
    skills: [{ name: "Tide Tables", kind: "MCP server" }, { name: "Rules" }],
    discovery: [{ source: "(in the catalog)" }, { source: "./AGENTS.md" }],
  });
});

test("an A2A Agent Card, of 1.0 and of 0.x", () => {
  const { supportedInterfaces: _, ...rest } = agentCard;
  const old = { ...rest, url: "https://pilot.example.com/a2a", preferredTransport: "JSONRPC" };
  for (const document of [agentCard, old]) {
    expect(read(document)).toMatchObject({
      name: "Pilot",
      title: "A2A agent · v2.0.0",
      domain: "pilot.example.com",
      details: [
        { label: "JSONRPC", value: "https://pilot.example.com/a2a" },
        { label: "Capabilities", value: "push notifications" },
      ],
      skills: [{ name: "Plan a passage", tags: ["routes"] }],
    });
  }
});

test.each([
  [" \n", "It is empty."],
  ["<!doctype html>", "It is HTML or XML, not JSON."],
  ["https://example.com/card", "It is an address, and nothing is fetched."],
  ['{\n"name": "a",\n}', "It is not valid JSON (line 3)."],
  ["// note\n{}", "It opens with a comment, which JSON does not allow."],
  ["obey me", "It is not valid JSON (line 1)."],
  ['{\n"name": a\n}', "It is not valid JSON (line 2)."],
  ["[]", "It is JSON, but not a kind of document that can be drawn."],
  ['{"name":"@a/b","version":"1"}', "It is JSON, but not a kind of document that can be drawn."],
])("%j is refused", (source, message) => {
  expect(() => cardFromDocument(source, "It")).toThrow(expect.objectContaining({ message }));
});

test("a member of any other type gives a card or a clear refusal", () => {
  const paths = (value, path = []) =>
    Object.entries(value).flatMap(([key, child]) => [
      [...path, key],
      ...(typeof child === "object" ? paths(child, [...path, key]) : []),
    ]);
  const documents = [serverCard, catalog, agentCard];
  const places = fc.constantFrom(...paths(documents).filter((path) => path.length > 1));
  fc.assert(
    fc.property(places, fc.jsonValue({ maxDepth: 2 }), (path, value) => {
      const changed = structuredClone(documents);
      path.slice(0, -1).reduce((parent, key) => parent[key], changed)[path.at(-1)] = value;
      let card;
      try {
        card = read(changed[path[0]]);
      } catch (error) {
        return void expect(error.code).toBe("unknown_document");
      }
      expect(renderHtml(card) + renderMarkdown(card)).not.toMatch(/undefined|\[object /);
    }),
    { seed: 1, numRuns: 300 },
  );
});

const samples = samplesFolder("discovery");
if (samples) {
  const names = readdirSync(samples, { recursive: true }).filter((name) => name.endsWith(".json"));
  test.each(names)("%s", (name) => {
    const draw = () => cardFromDocument(readFileSync(join(samples, name), "utf8"), name);
    if (name.startsWith("schemas")) return expect(draw).toThrow("not a kind of document");
    const kinds = { "server-card": "MCP server", "ai-catalog": "AI Catalog", a2a: "A2A agent" };
    expect(draw().title).toContain(kinds[name.match(/server-card|ai-catalog|a2a/)[0]]);
  });
}
