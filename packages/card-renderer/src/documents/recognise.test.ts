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
