import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { qualified } from "@mcp-cards/core/internal";
import { expect, it, onTestFinished, vi } from "vitest";
import { SERVER_NAMES } from "../apps/cli/src/servers.js";
import { publicPackages, serverPackages } from "../scripts/public-packages.mjs";

const CODEX_SHOWS = 250;

const manifests = (await serverPackages()).map(({ server }) => server);
const launched = manifests.filter(({ create }) => create);
const settings = manifests.flatMap((manifest) => Object.values(manifest.settings));
const variables = settings.flatMap(({ variable, aliases = [] }) => [variable, ...aliases]);
const prefixes = manifests.flatMap(({ variablePrefix }) => variablePrefix ?? []);

const sources = publicPackages().flatMap(({ folder }) =>
  readdirSync(join(folder, "src"), { recursive: true })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
    .map((file) => join(folder, "src", file))
    .map((path) => ({ path, text: readFileSync(path, "utf8") })),
);
const foundInSource = (pattern) =>
  sources.flatMap(({ path, text }) =>
    (text.match(pattern) ?? []).map((found) => ({ path, found })),
  );

it("the launcher lists every server that a host can launch", () => {
  expect([...SERVER_NAMES].sort()).toEqual(launched.map(({ name }) => name).sort());
});

it.each(launched)("$name is as its manifest says", async (manifest) => {
  const definition = await manifest.create();
  expect(definition).toMatchObject(qualified(manifest));
  expect(["briefing", "notesFor"].filter((key) => definition[key])).toEqual(manifest.briefs ?? []);
});

it.each(launched)("Codex shows all of the instructions of $name", async ({ create, settings }) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const language of ["en", "es"]) {
    if (settings.language) vi.stubEnv(settings.language.variable, language);
    expect((await create()).instructions.length).toBeLessThanOrEqual(CODEX_SHOWS);
  }
});

it("every default is a value that its setting takes", () => {
  for (const { default: text, read, variable } of settings)
    expect(read({}) === undefined, variable).toBe(text === undefined);
});

it("every variable of a server that the source names is in its manifest", () => {
  const named = foundInSource(new RegExp(`\\b(?:${prefixes.join("|")})[A-Z_]+\\b`, "g"));
  const constants = foundInSource(/(?<=\bconst )[A-Z_]+/g).map(({ found }) => found);
  const known = [...variables, ...constants];
  expect(named.length).toBeGreaterThan(0);
  expect(named.filter(({ found }) => !known.includes(found))).toEqual([]);
});

it("no source reads one of our variables but through its setting", () => {
  const ours = `(?:(?:MCP_CARDS_|${prefixes.join("|")})\\w+|${variables.join("|")})\\b`;
  const directRead = new RegExp(
    [
      `\\benv\\??\\.${ours}(?! = )`,
      `\\benv(?:\\?\\.)?\\["${ours}`,
      `\\{[^{}]*\\b${ours}[^{}]*\\} = (?:process\\.)?env\\b`,
      "process\\.env\\[(?:[A-Z_]+|[\\w.]+\\.variable)\\]",
    ].join("|"),
    "g",
  );
  for (const fault of [
    "env.AGENT_CARD_URL?.trim()",
    'process.env["MCP_CARDS_TOKEN"]',
    "const { LANG, PORT } = process.env;",
    "process.env[settings.root.variable]",
  ])
    expect(fault).toMatch(directRead);
  expect(foundInSource(directRead)).toEqual([]);
  // A name kept as a string is the way to a read that the pattern above cannot see.
  const spelt = new RegExp(`(?<!variable: |aliases: \\[)"(?:${variables.join("|")})"`, "g");
  expect(foundInSource(spelt)).toEqual([]);
});

it("a cloned project's entry may set only these when doctor starts it", () => {
  const harmless = launched
    .flatMap((manifest) => Object.values(manifest.settings))
    .filter(({ effect }) => !effect);
  expect(harmless.map(({ variable }) => variable).sort()).toEqual([
    "AGENT_CARD_LANG",
    "CONFORMANCE_ALLOWED_HOSTS",
    "MCP_CONTEXT_CARD_ALLOWED_HOSTS",
    "MCP_CONTEXT_CARD_ALLOWED_ORIGINS",
    "MCP_CONTEXT_CARD_PUBLISH_MEMORY",
    "MCP_CONTEXT_CARD_ROOT",
    "MCP_CONTEXT_CARD_TOKEN",
    "MCP_CONTEXT_CARD_TRUST_PROXY",
    "ROLECARD_MCP_LANG",
    "ROLECARD_MCP_PROJECT",
    "ROLECARD_MCP_TOKEN",
  ]);
});
