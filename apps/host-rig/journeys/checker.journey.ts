// Holds what the checker says of each host against the real one, on both sides of every limit.
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { effectsOf } from "../../../packages/conformance/src/hosts/effect.js";
import { HOST_PROFILES } from "../../../packages/conformance/src/hosts/profiles.js";
import { JsonNode } from "../../../packages/conformance/src/json/node.js";
import { hosts } from "../src/hosts/index.js";
import { Machine } from "../src/machine.js";
import { resultsOf } from "../src/model/script.js";
import { succeeds } from "./person.js";

const SERVER = fileURLToPath(new URL("listed-server.mjs", import.meta.url));
const ENTRY = "mcp-cards";
const STRING = { type: "string" };

/** Its description says which tool it is, whatever the host makes of its name. */
const tool = (name, schema = {}, more = {}) => ({
  name,
  description: `probe <${name}>`,
  inputSchema: { type: "object", properties: {}, ...schema },
  ...more,
});
const taking = (name, properties) => tool(name, { properties });
const filler = (length, mark = "") =>
  `${mark}${"word ".repeat(length)}`.slice(0, length - 1).concat("!");
const text = (value) => ({ content: [{ type: "text", text: value }] });
const around = (...limits) => limits.flatMap((limit) => [limit, limit + 1]);
const either = { properties: { a: STRING, b: STRING } };
const choices = [{ required: ["a"] }, { required: ["b"] }];

const tools = [
  ...["plain", "with.dot", "with-hyphen", "with/slash", "twin/a", "twin_a"].map((name) =>
    tool(name),
  ),
  // With the entry's name, these come to 63 and 64 characters in Gemini CLI, and 128 and 129 in two others.
  ...around(49, 112).map((length) => tool(`n${length}`.padEnd(length, "n"))),
  ...around(16_384).map((length) =>
    tool(`long${length}`, {}, { description: filler(length, `probe <long${length}>`) }),
  ),
  ...["anyOf", "oneOf", "allOf"].map((key) => tool(key, { ...either, [key]: choices })),
  ...around(64).map((length) => taking(`key${length}`, { ["k".repeat(length)]: STRING })),
  taking("dotted_key", { "a.b-c": STRING }),
  taking("dollar_key", { $filter: STRING }),
  taking("inner_key", { a: { type: "object", properties: { $filter: STRING } } }),
  taking("bounds", { a: { type: "number", minimum: 1, default: 2 } }),
  taking("pattern", { a: { ...STRING, pattern: "^a", format: "uri" } }),
  taking("kept", { pattern: { type: "array", minItems: 1, items: { ...STRING, enum: ["a"] } } }),
  ...[4900, 5000].map((length) =>
    taking(`schema${length}`, { a: { ...STRING, description: filler(length) } }),
  ),
  tool("view_only", {}, { _meta: { ui: { visibility: ["app"] } } }),
];

const results = {
  both: { ...text("In words"), structuredContent: { half: "structured" } },
  structured: { content: [], structuredContent: { half: "structured" } },
  ...Object.fromEntries(
    [39_900, 40_100, 47_900, 48_100, 50_000, 50_001, 51_200, 51_201].map((length) => [
      `size${length}`,
      text(filler(length)),
    ]),
  ),
  ...Object.fromEntries(
    around(2000).map((lines) => [`lines${lines}`, text(Array(lines).fill("a").join("\n"))]),
  ),
};

const entries = {
  [ENTRY]: { tools: [...tools, ...Object.keys(results).map((name) => tool(name))], results },
  untyped: { tools: [tool("beside_untyped"), tool("untyped", { type: undefined })] },
  listy: { tools: [tool("beside_list"), tool("list", {}, { outputSchema: { type: "array" } })] },
  ...Object.fromEntries(
    around(250, 4096).map((length) => [
      `told${length}`,
      { instructions: filler(length, `Told ${length}. `), tools: [tool(`told${length}`)] },
    ]),
  ),
};

const steps = [["probe"], ...Object.keys(results).map((name) => [name, {}])];

function configure(machine) {
  const launches = Object.entries(entries).map(([name, served]) => {
    machine.write({ [`${name}.json`]: JSON.stringify(served) });
    return [name, { command: process.execPath, args: [SERVER, machine.path(`${name}.json`)] }];
  });
  const mcpServers = Object.fromEntries(launches);
  const tables = launches.map(
    ([name, { command, args }]) =>
      `\n[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\nrequired = true\nstartup_timeout_sec = 60\n`,
  );
  const mcp = Object.fromEntries(
    launches.map(([name, { command, args }]) => [
      name,
      { type: "local", timeout: 60_000, command: [command, ...args] },
    ]),
  );
  const gemini = JSON.parse(machine.read(".gemini/settings.json") || "{}");
  machine.write({
    ".claude.json": JSON.stringify({ mcpServers }),
    ".codex/config.toml": tables.join(""),
    ".gemini/settings.json": JSON.stringify({ ...gemini, mcpServers }),
    ".config/opencode/opencode.json": JSON.stringify({ mcp }),
    "project/README.md": "",
  });
  machine.trust("project");
}

/** Whether `offered` has all that `served` has. Hosts add members of their own. */
const holds = (offered, served) =>
  typeof served === "object"
    ? Object.keys(served).every(
        (key) =>
          (offered?.[key] !== undefined && holds(offered[key], served[key])) ||
          served[key] === undefined,
      )
    : offered === served;

/** What became of each tool and each server's instructions, in the checker's words. */
function observed({ requests }) {
  // As first given, since a host may shorten old results later.
  const given = Object.keys(results).map((_, at) =>
    requests.map((request) => resultsOf(request, steps)[at]).find((one) => one !== undefined),
  );
  const seen = [];
  for (const [entry, { tools: served, instructions }] of Object.entries(entries)) {
    if (instructions && !requests[0].text.includes(instructions)) seen.push(`Cuts ${entry}`);
    for (const { name, description, inputSchema, _meta } of served) {
      const offered = requests.at(-1).tools.find((one) => one.description.includes(`<${name}>`));
      if (_meta) seen.push(offered && `Shows ${name}`);
      else if (!offered) seen.push(`Hides ${name}`);
      if (!offered || name === "untyped") continue;
      if (!offered.name.endsWith(name)) seen.push(`Renames ${name}`);
      if (!offered.description.includes(description)) seen.push(`Cuts ${name}`);
      if (!holds(offered.schema, inputSchema))
        seen.push(`${name.startsWith("schema") ? "Cuts" : "Drops"} ${name}`);
    }
  }
  for (const [at, [name, { content, structuredContent }]] of Object.entries(results).entries()) {
    const hasText = content.every((block) => given[at].includes(block.text));
    if (!structuredContent) seen.push(!hasText && `Cuts ${name}`);
    else if (!given[at].trim()) seen.push(`Hides ${name}`);
    else if (!hasText || !given[at].includes("structured")) seen.push(`Drops ${name}`);
  }
  return seen.filter(Boolean);
}

function predicted(profile) {
  return Object.entries(entries).flatMap(([entry, served]) => {
    const offer = {
      instructions: served.instructions,
      tools: new JsonNode(JSON.parse(JSON.stringify(served.tools))).items(),
      results: Object.entries(served.results ?? {}).map(([name, result]) => {
        return { name, result: new JsonNode(result) };
      }),
    };
    return effectsOf(profile, entry, offer).flatMap(({ verb, tools: names }) => {
      if (verb === "Rejects") return served.tools.map(({ name }) => `Hides ${name}`);
      return (names.length > 0 ? names : [entry]).map((name) => `${verb} ${name}`);
    });
  });
}

/** The checker does not say which of two tools with one name is kept. */
const settled = (effects) =>
  [...new Set(effects.map((effect) => effect.replace(/twin.a/, "twin")))]
    .filter((effect, _, all) => effect !== "Renames twin" || !all.includes("Hides twin"))
    .sort();

it.each(hosts)("$title does to a server what the checker says", async (host) => {
  const machine = new Machine(host);
  onTestFinished(() => machine.remove());
  configure(machine);
  const conversation = await succeeds(machine.converse("project", steps));
  expect(conversation.results, conversation.output).toHaveLength(steps.length - 1);
  // Codex alone gives the rest of what it had cut, along with the tools that a search finds.
  if (host.id === "codex")
    expect(conversation.requests.at(-1).text).toContain(entries.told4097.instructions);
  const profile = HOST_PROFILES.find(({ id }) => id === host.id);
  expect(settled(observed(conversation))).toEqual(settled(predicted(profile)));
});
