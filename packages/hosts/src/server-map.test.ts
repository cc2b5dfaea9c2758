import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { emptyContainers, withoutEmptyContainers } from "./containers.js";
import { knownHosts } from "./hosts.js";

const formatOf = (id) =>
  knownHosts()
    .find((host) => host.id === id)
    .userConfig().format;
const at = (text) => ({ path: "/config", text });
/** `after` as an edit leaves it, for a file that began as `before`. */
function pruned(format, before, after) {
  const kept = emptyContainers(format, at(before)).map(String);
  return withoutEmptyContainers(format, at(after), (path) => kept.includes(String(path)));
}
const entry = { name: "notes", command: "/bin/node", args: ["/srv/notes.js"] };

const layouts = {
  cursor: [
    "{}",
    "{ }\n",
    '{"theme":"dark"}',
    '{"mcpServers":{}}',
    '{\n  "mcpServers": {\n  }\n}\n',
    '{\n  "mcpServers": { // none yet\n  }\n}\n',
    '{"mcpServers":{"other":{"command":"x","args":[]}},"n":1.0}',
    '// mine\n{\n\t"mcpServers": {\n\t\t/* a, } */\n\t\t"other": { "command": "x", "args": [] } // why \n\t\t// last\n\t}\n}',
    '{\n    "mcpServers": {\n        "other": {"args": [],}, // 注释\n    },\n    "url": "http://a//b",\n}\n',
    '{\n  "projects": { "/a": { "mcpServers": { "notes": {} } } },\n  "big": 12345678901234567890\n\n}\n',
  ],
  codex: [
    "",
    "# nothing yet",
    'model = "o"\n\n\n',
    "[mcp_servers]\n",
    "# top\n[mcp_servers.other] # why\ncommand = 'x'\nargs = []\n\n[mcp_servers.other.env]\nA = \"1\"\n# end",
    'text = """\n[mcp_servers.notes]\n"""\nwhen = 2026-01-01\n[[list]]\nn = nan\n',
    'mcp_servers.other.command = "x"\n[tui]\n',
    'mcp_servers = { other = { command = "x", args = [] } } # inline\n',
    "mcp_servers = {}\n",
  ],
  goose: [
    "",
    "# nothing yet",
    "GOOSE_MODEL: m\n",
    "---\nnote: |\n  extensions:\n# end\n",
    "extensions:\nGOOSE_MODEL: m",
    "extensions: {} # none\n",
    "extensions: {other: {cmd: x, args: []}}\n",
    "# top\nextensions: # mine\n    # built in\n    developer: &d\n        type: builtin\n    other:\n        args: []\n    copy: *d\n\nGOOSE_MODEL: m\n",
  ],
};

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.constantFrom("C:\\a b\\'\"", "#", "*/", "\x7f\u2028"),
);
const entries = fc.uniqueArray(
  fc.record({
    name: fc.constantFrom("a", "context-card", "true", "1", "constructor"),
    command: text,
    args: fc.array(text, { maxLength: 3 }),
    env: fc.dictionary(fc.constantFrom("A", "b.c", "no", "7"), text, { minKeys: 1 }),
  }),
  { selector: ({ name }) => name, minLength: 1, maxLength: 3 },
);

describe.each(Object.entries(layouts))("%s", (id, texts) => {
  const format = formatOf(id);
  const find = (text, name) => format.list(at(text)).find((one) => one.entry.name === name)?.entry;

  it.each(texts)("adds, updates and removes, and leaves %j as it was", (layout) => {
    fc.assert(
      fc.property(entries, fc.boolean(), fc.boolean(), (added, crlf, reversed) => {
        const before = crlf ? layout.replaceAll("\n", "\r\n") : layout;
        let after = before;
        for (const one of added) after = format.add(at(after), { ...entry, name: one.name });
        for (const one of added) after = format.add(at(after), one);
        for (const one of added) {
          expect(find(after, one.name)).toEqual(one);
          expect(format.add(at(after), one)).toBe(after);
        }
        if (before.includes("\r\n")) expect(after).not.toMatch(/(?<!\r)\n/);
        for (const one of reversed ? added.toReversed() : added)
          after = format.remove(at(after), one.name);
        expect(pruned(format, before, after)).toBe(before);
      }),
      { numRuns: 12 },
    );
  });

  it("changes transport without leaving a mixture", () => {
    const remote = { name: "notes", url: "https://example.com/mcp", headers: { "X-A": "1" } };
    const after = format.add(at(format.print({ ...entry, env: { A: "1" } })), remote);
    expect(find(after, "notes")).toEqual(remote);
    expect(after).not.toMatch(/node|env/);
    expect(format.add(at(after), entry)).not.toMatch(/example|headers/);
  });
});

it.each([
  [
    "cursor",
    '{"mcpServers": {"notes": {\n// mine\n"command": "old", "args": ["/srv/notes.js"], "disabled": true, "env": {"K": "v"}}}}',
  ],
  [
    "codex",
    '[mcp_servers."notes"]\n# mine\ncommand = "old"\nargs = ["/srv/notes.js"]\nenabled = false\n[x]\n[mcp_servers.notes.env]\nK = "v"\n',
  ],
  [
    "goose",
    'extensions:\n  notes:\n    # mine\n    cmd: "old"\n    args:\n    - /srv/notes.js\n    type: stdio\n    enabled: false\n    envs:\n      K: v\n# end\n',
  ],
])("%s keeps a person's own settings and comments in an entry", (id, before) => {
  const format = formatOf(id);
  expect(format.add(at(before), entry)).toBe(before.replace("old", "/bin/node"));
  const after = format.add(at(before), { ...entry, args: [], env: { NEW: "1" } });
  expect(format.list(at(after))).toEqual([
    { entry: { ...entry, args: [], env: { K: "v", NEW: "1" } }, managed: true, disabled: true },
  ]);
  expect(format.remove(at(after), "notes")).not.toMatch(/notes|NEW/);
});

it.each([
  ['{"mcpServers": { // c\n"notes": {}}}', '{"mcpServers": { // c\n}}'],
  ['{"mcpServers": {"notes": {} /* c */, "b": {}}}', '{"mcpServers": { /* c */ "b": {}}}'],
])("removes from %j and keeps the comment", (before, after) => {
  expect(formatOf("cursor").remove(at(before), "notes")).toBe(after);
});

it.each(["", " \n", "// only a comment", "/* a */\n", '{"mcpServers": null}'])(
  "fills %j",
  (before) => {
    const format = formatOf("cursor");
    expect(format.list(at(format.add(at(before), entry)))).toEqual([{ entry, managed: true }]);
  },
);

const laughs = Array.from(
  { length: 12 },
  (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
);
it.each([
  ["cursor", '{\n"a": "SECRET"\n"b": 1}', /line 3: this is not valid JSON/],
  ["cursor", "[]", /line 1: this is not a map of settings/],
  ["cursor", '{\n"mcpServers": []}', /line 2: "mcpServers" is not a map/],
  ["cursor", '{"mcpServers": {},\n"mcpServers": {}}', /line 2: "mcpServers" appears twice/],
  ["cursor", `{"a":${"[".repeat(50_000)}`, /nested too deeply/],
  ["codex", "a = 1\nb = SECRET", /line 2: this is not valid TOML/],
  ["codex", "a = 1\n[oops\n\nb = 2", /line 2/],
  ["codex", "a = 1\nb =\n\nc = 2", /line 2/],
  ["codex", "a = 1\noops\n\nc = 2", /line 2/],
  ["codex", "[[mcp_servers]]", /is not a map/],
  ["goose", "a: 1\nb: SECRET: c", /line 2: this is not valid YAML/],
  ["goose", "- a", /not a map of settings/],
  ["goose", ["a0: &a0 x", ...laughs].join("\n"), /aliases repeat too much/],
  ["goose", "extensions: &shared\n  a: {}\ncopy: *shared\n", /cannot be edited safely/],
])("%s refuses bad file %#, without quoting it", (id, before, message) => {
  const add = () => formatOf(id).add(at(before), entry);
  expect(add).toThrow(message);
  expect(add).not.toThrow(/SECRET/);
});

it.each([
  ["cursor", '{\n"a": 1,\r\n"b": 2\r\n}\n'],
  ["codex", "a = 1\nb = 2\r\n"],
  ["goose", "a: 1\r\nb: 2\n"],
])("%s keeps mixed line ends", (id, before) => {
  const format = formatOf(id);
  const after = format.remove(at(format.add(at(before), entry)), "notes");
  expect(pruned(format, before, after)).toBe(before);
});

it("refuses a name that hosts would not take", () => {
  expect(() => formatOf("codex").print({ ...entry, name: "a.b" })).toThrow(/server name/);
});
