import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { dshFormat } from "./format.js";

const entry = { name: "rolecard", command: "C:\\O'Neil\\node.exe", args: ["/srv/角色/bin.js"] };
const at = (text) => ({ text, path: "patch.yml" });
const add = (text, one = entry) => dshFormat.add(at(text), one);
const remove = (text, name = "rolecard") => dshFormat.remove(at(text), name);
const find = (text, name = "rolecard") =>
  dshFormat.list(at(text)).find(({ entry }) => entry.name === name);
const block = dshFormat.print(entry);
const byHand = (script) =>
  `- insert:\n  - id: mcp-rolecard\n    config: { command: node, args: ["${script}"] }\n`;

test("the block is one insert of DSH's MCP client, between its markers", () => {
  expect(block).toMatch(/^# === rolecard-mcp MCP BEGIN ===\n#.*\n#.*\n- insert:\n/);
  expect(block).toMatch(/\n# === rolecard-mcp MCP END ===\n$/);
  expect(block).toContain("command: 'C:\\O''Neil\\node.exe'");
  const config = {
    serverName: "rolecard",
    transport: "stdio",
    command: entry.command,
    args: entry.args,
  };
  expect(parse(block)).toEqual([
    { insert: [{ id: "mcp-rolecard", name: "@deepseek-ai/dsh-mcp-client", config }] },
  ]);
});

test("any entry reads back as it was written", () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: "grapheme" }), fc.constant("a\nb\t# c"));
  const map = fc.dictionary(fc.stringMatching(/^[A-Z][A-Z_-]{0,8}$/), text, { minKeys: 1 });
  const name = fc.oneof(fc.stringMatching(/^[\w-]{1,32}$/), fc.constantFrom("007", "true", "-"));
  const entries = fc.oneof(
    fc.record({ name, command: text, args: fc.array(text), env: map }),
    fc.record({ name, url: text, headers: map }),
  );
  fc.assert(
    fc.property(entries, (one) => {
      expect(find(add("[]\n", one), one.name)).toEqual({ entry: one, managed: true });
    }),
  );
});

test.each(["007f", "0085", "2028", "ffff"])("U+%s is written as an escape", (code) => {
  const command = `a${String.fromCharCode(Number.parseInt(code, 16))}b`;
  expect(dshFormat.print({ ...entry, command })).toContain(`command: "a\\u${code}b"`);
});

test("adding and then removing leaves every byte as it was", () => {
  const item = fc.constantFrom(
    "- id: a   \n  args: []",
    "- id: b # why\n  config: { key: !!js process.env.KEY }",
    "- note: |\n    # 注释\n    []",
    "- &one { id: c }",
  );
  const filler = fc.array(fc.constantFrom("", "# comment", "  ", "  # indented"), { maxLength: 3 });
  const body = fc.oneof(fc.constant(["[]"]), fc.array(item, { minLength: 1, maxLength: 4 }));
  const files = fc
    .tuple(filler, body, filler, fc.constantFrom("", "\n", "\n\n"), fc.constantFrom("\n", "\r\n"))
    .map(([head, items, tail, end, eol]) =>
      ([...head, ...items, ...tail].join("\n") + end).replaceAll("\n", eol),
    );
  fc.assert(
    fc.property(files, (text) => {
      const added = add(text);
      expect(find(added)).toEqual({ entry, managed: true });
      expect(add(added)).toBe(added);
      expect(remove(added)).toBe(text);
    }),
    { numRuns: 300 },
  );
});

test("the block has CRLF only when every line does", () => {
  expect(add("- a\r\n")).toBe(`- a\r\n${block.replaceAll("\n", "\r\n")}`);
  expect(add("- a\r\n- b\n")).toBe(`- a\r\n- b\n${block}`);
});

test.each(["", "# only a comment\n", "[] # none yet\n", "--- []\n", "---\n", "  - indented\n"])(
  "%j takes a block, and is a list again without it",
  (text) => {
    expect(find(add(text))).toEqual({ entry, managed: true });
    const removed = remove(add(text));
    expect(parse(removed)).toEqual(parse(text) ?? []);
    expect(removed.match(/#.*/g)).toEqual(text.match(/#.*/g));
  },
);

test("an old block is updated where it stands, with the settings that a person added", () => {
  const own = "        env:\n          TOKEN: !!js process.env.T\n        toolCallTimeoutMs: 5\n";
  const withOwn = (text) => text.replace(/(?=# === .* END)/, own);
  const old = dshFormat.print({ ...entry, args: ["/old/server.mjs"] });
  expect(add(`- a\n\n${withOwn(old)}\n- b\n`)).toBe(`- a\n\n${withOwn(block)}\n- b\n`);

  const withEnv = (value) => ({ ...entry, env: { DIR: value } });
  const updated = add(add(withOwn(old), withEnv("first")), withEnv("second"));
  expect(find(updated).entry.env).toEqual({ DIR: "second", TOKEN: "process.env.T" });
  expect(updated).toContain("TOKEN: !!js process.env.T\n        toolCallTimeoutMs: 5\n");
});

test("each server has its own block", () => {
  const mail = { name: "agent-card", url: "http://127.0.0.1:1/mcp" };
  const both = add(add("[]\n"), mail);
  expect(remove(both)).toBe(dshFormat.print(mail));
  expect(remove(remove(both), "agent-card")).toBe("[]\n");
});

test("an entry written by hand is recognised, and never changed", () => {
  const same = byHand(entry.args[0]);
  expect(find(same)?.managed).toBe(false);
  expect([add(same), remove(same)]).toEqual([same, same]);
  expect(() => add(byHand("/elsewhere.js"))).toThrow("written by hand");
  expect(() => add(same + block)).toThrow("twice");
});

describe("a refusal names the line", () => {
  const [begin, end] = block.match(/^# ===.*\n/gm);
  test.each([
    [`- a\n${begin}`, "line 2: the markers"],
    [end + begin, "line 1: the markers"],
    [block + block, "line 1: the markers"],
    ["[]\n- a\n", "line 2: this is not valid YAML"],
    ['- a\n- key: "s3cret\n', "this is not valid YAML"],
    ["# c\nplugins: []\n", "line 2: this is not a list"],
    ["[{ id: a }]\n", "line 1: a list in [brackets]"],
    ["# c\r- a\r", "line 1: a line ends in CR"],
    ["- a\n...\n", "not valid YAML (multiple docs)"],
  ])("%j", (text, message) => {
    expect(() => add(text)).toThrow(message);
    expect(() => add(text)).not.toThrow("s3cret");
  });
});

test("a name that DSH would reject is refused", () => {
  expect(() => add("[]", { ...entry, name: "a b" })).toThrow("server name");
});
