import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { afterEach, expect, it, vi } from "vitest";
import { parse, parseDocument, stringify } from "yaml";
import { tempFolder } from "../../../test/support/folders.js";
import { addEntry, findEntry, knownHosts, removeEntry } from "./index.js";

const hostOf = (id) => knownHosts().find((host) => host.id === id);
const entryOf = (name) => ({ name, command: "node", args: ["a  b.js"] });
const asInstaller = { deleteIfEmpty: true };
afterEach(() => vi.unstubAllEnvs());

function machine(files = {}) {
  const home = tempFolder(files);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  for (const name of ["XDG_CONFIG_HOME", "APPDATA"]) vi.stubEnv(name, join(home, ".config"));
  for (const name of ["XDG_DATA_HOME", "LOCALAPPDATA"]) vi.stubEnv(name, join(home, "data/share"));
  return home;
}

const isMap = (value) => value?.constructor === Object;
const tables = (value, path = []) => [
  ...(path.length > 0 ? [`[${path.join(".")}]`] : []),
  ...Object.entries(value).flatMap(([k, v]) => (isMap(v) ? [] : `${k}=${JSON.stringify(v)}`)),
  ...Object.entries(value).flatMap(([k, v]) => (isMap(v) ? tables(v, [...path, k]) : [])),
];
const readToml = (text) => getStaticTOMLValue(parseTOML(text));
const rewrite = (indent, colon) => (text) =>
  JSON.stringify(JSON.parse(text), null, indent).replaceAll('": ', `"${colon}`);
const requote = (text) =>
  parseDocument(text).toString({ indentSeq: false, singleQuote: false, lineWidth: 30 });

// Each syntax's reader, and what formatters and hosts do to it.
const JSON_ = [
  JSON.parse,
  rewrite(0, ":"),
  rewrite(2, ": "),
  rewrite("\t", " : "),
  rewrite(4, ":  "),
];
const TOML = [
  readToml,
  (text) => tables(readToml(text)).join("\n"),
  (text) => text.replace(/\n+/g, "\n"),
];
const YAML = [
  (text) => parse(text),
  requote,
  (text) => stringify(parse(text), { indent: 4 }),
  (text) => stringify(parse(text), { collectionStyle: "flow" }),
];

const servers = (id) => () => [hostOf(id).userConfig()];
const withHooks = () => {
  const [file] = servers("gemini-cli")();
  return [file, hostOf("gemini-cli").hooksConfig({ scope: "user", file })];
};
const local = () => [hostOf("claude-code").localConfig("/no/project")];

it.each([
  [
    "cursor",
    servers("cursor"),
    JSON_,
    ["{}", '{"a":1}', '{"mcpServers":{}}', '{"mcpServers":{"x":{}}}'],
  ],
  [
    "local scope",
    local,
    JSON_,
    ['{"a":1}', '{"projects":{}}', '{"projects":{"/no/project":{"mcpServers":{}}}}'],
  ],
  [
    "servers and hooks",
    withHooks,
    JSON_,
    ["{}", '{"hooks":{}}', '{"hooks":{"BeforeAgent":[]},"mcpServers":{}}'],
  ],
  ["opencode", servers("opencode"), JSON_, ['{"$schema":"s"}', '{"mcp":{"servers":{}}}']],
  ["codex", servers("codex"), TOML, ["a = 1\n", "[mcp_servers]\n"]],
  ["goose", servers("goose"), YAML, ["a: 1\n", "a: 1\nextensions:\n  x: {}\n"]],
  ["dsh", servers("dsh"), [YAML[0], requote], ["[]\n", "- id: x\n"]],
])(
  "%s: reformatting changes nothing about adding and removing",
  async (_, filesOf, [read, ...formatters], texts) => {
    const home = machine();
    const files = filesOf();
    const [{ path }] = files;
    const someFormatters = fc.array(fc.constantFrom(...formatters), { minLength: 4, maxLength: 4 });
    for (const before of [undefined, ...texts]) {
      const property = fc.asyncProperty(someFormatters, async (steps) => {
        const reformat = (step) => writeFileSync(path, steps[step](readFileSync(path, "utf8")));
        if (before !== undefined) {
          mkdirSync(dirname(path), { recursive: true });
          writeFileSync(path, before);
        }
        const listing = readdirSync(home, { recursive: true }).sort();
        for (const [step, name] of ["a", "b"].entries()) {
          for (const file of files) await addEntry(file, entryOf(name), asInstaller);
          reformat(step);
        }
        for (const [step, name] of ["a", "b"].entries()) {
          reformat(2 + step);
          for (const file of files) {
            expect(findEntry(file, name)?.managed).toBe(true);
            const again = await addEntry(file, entryOf(name), asInstaller);
            expect(again.after).toBe(again.before);
            await removeEntry(file, name, asInstaller);
          }
        }
        expect(readdirSync(home, { recursive: true }).sort()).toEqual(listing);
        if (before !== undefined) expect(read(readFileSync(path, "utf8"))).toEqual(read(before));
      });
      await fc.assert(property, { numRuns: 3, endOnFailure: true });
    }
  },
);

it.each([
  ["cursor", '{\n  "a": 1,\n  "mcpServers":  {\n    "a": {}\n  }\n}', '{\n  "a": 1\n}'],
  ["goose", "a: 1\nextensions: # added by mcp-cards\n  a:\n    cmd: x\n", "a: 1\n"],
  ["cursor", '{"mcpServers": { /* mine */ "a": {}}}', '{"mcpServers": { /* mine */ }}'],
  ["goose", "extensions: # mine\n  a:\n    cmd: x\n", "extensions: # mine\n"],
  ["codex", "[mcp_servers] # mine\n[mcp_servers.a]\n", "[mcp_servers] # mine\n"],
])(
  "%s: with no record, the emptied map in %j goes unless it has a person's comment",
  async (id, before, after) => {
    const file = { ...hostOf(id).userConfig(), path: join(machine({ config: before }), "config") };
    await removeEntry(file, "a", asInstaller);
    expect(readFileSync(file.path, "utf8")).toBe(after);
  },
);

it("removes a folder that two hosts share with the last of them, and none that was there or is in use", async () => {
  const home = machine({ ".cursor/mcp.json": "" });
  rmSync(join(home, ".cursor/mcp.json"));
  const files = ["goose", "opencode", "cursor", "codex"].map((id) => hostOf(id).userConfig());
  for (const file of files) await addEntry(file, entryOf("a"), asInstaller);
  writeFileSync(join(home, ".codex/history"), "");
  for (const file of files) await removeEntry(file, "a", asInstaller);
  const left = [".config", ".cursor", ".codex/history"].map((name) => existsSync(join(home, name)));
  expect(left).toEqual([false, true, true]);
});

it("leaves an empty map in a file that it may not delete", async () => {
  machine();
  const file = hostOf("cursor").userConfig();
  await addEntry(file, entryOf("a"));
  expect(JSON.parse((await removeEntry(file, "a")).after)).toEqual({ mcpServers: {} });
});

it("reads what is whole in a damaged record, and drops the rest", async () => {
  const home = machine({ ".cursor/mcp.json": '{"mcpServers":{}}' });
  const file = hostOf("cursor").userConfig();
  await addEntry(file, entryOf("a"), asInstaller);
  const record = readdirSync(home, { recursive: true }).find((name) => name.endsWith(".jsonl"));
  appendFileSync(join(home, record), Buffer.from('\xff\0\n{"crea', "latin1"));
  await removeEntry(file, "a", asInstaller);
  expect(readFileSync(file.path, "utf8")).toBe('{"mcpServers":{}}');
  expect(existsSync(join(home, record))).toBe(false);
});

it("takes OpenCode's plugin for up to date after a formatter, but not with another path", () => {
  const host = hostOf("opencode");
  const { path, format } = host.hooksConfig({ scope: "user", file: host.userConfig() });
  const [header, ...code] = format.print(entryOf("a")).split("\n");
  const text = [
    header,
    ...code.map((line) => `\t${line.replaceAll('"', "'").replace(/;$/, "")}`),
  ].join("\n");
  expect(format.add({ path, text }, entryOf("a"))).toBe(text);
  const moved = { ...entryOf("a"), args: ["a b.js"] };
  expect(format.add({ path, text }, moved)).toBe(format.print(moved));
});
