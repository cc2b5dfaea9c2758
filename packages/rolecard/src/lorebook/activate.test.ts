import { expect, test } from "vitest";
import { imported, rolecard, v3, workspace } from "../../test/support.js";
import { macroExpander } from "../macros/macros.js";
import { activate } from "./activate.js";
import { lorebookOf } from "./entries.js";

const run = (entries, recent, book = {}) =>
  activate(
    lorebookOf({ ...book, entries }),
    [recent].flat(),
    macroExpander({ char: "Ann", user: "Bo" }),
  );
const fired = (...args) => run(...args).fired.map(({ content }) => content);
const logic = (selectiveLogic) => ({
  keys: ["a"],
  selective: true,
  secondary_keys: ["b", "c"],
  extensions: { selectiveLogic },
});

test.each([
  ["a constant entry with use_regex", { constant: true, use_regex: true }, [], true],
  ["C++ with use_regex, literally", { keys: ["C++"], use_regex: true }, "I like c++", true],
  ["C++ with use_regex, not as a pattern", { keys: ["C++"], use_regex: true }, "CCC", false],
  ["a Chinese key inside a sentence", { keys: ["龙"] }, "那条龙醒了", true],
  [
    "the same, as a whole word",
    { keys: ["龙"], extensions: { match_whole_words: true } },
    "那条龙醒了",
    true,
  ],
  [
    "a Russian key with an ending, unless the entry says otherwise",
    { keys: ["дракон"] },
    "дракона",
    true,
  ],
  ["part of a word", { keys: ["cat"], extensions: { match_whole_words: true } }, "category", false],
  [
    "a whole word",
    { keys: ["cat"], extensions: { match_whole_words: true } },
    "cats, a cat.",
    true,
  ],
  [
    "a whole word inside a near miss",
    { keys: ["a a"], extensions: { match_whole_words: true } },
    "ba a a",
    true,
  ],
  ["a key far into a long text", { keys: ["dragon"] }, `${".".repeat(99_997)}dragon`, true],
  ["a key that is an object", { keys: [{ toString: 1 }, 7], position: { toString: 1 } }, "7", true],
  ["a pattern with the v flag, as plain text", { keys: ["/a/v"] }, "a", false],
  ["a disabled entry", { constant: true, enabled: false }, "x", false],
  ["an empty key", { keys: [""] }, "x", false],
  ["a key with a macro", { keys: ["{{user}}"] }, "hi Bo", true],
  ["the wrong case", { keys: ["Rose"], case_sensitive: true }, "rose", false],
  ["a pattern", { keys: ["/(?<=red )drag(on|oon)/i"], use_regex: true }, "Red Dragon", true],
  ["a pattern with use_regex off", { keys: ["/a/"], use_regex: false }, "a", false],
  ["an invalid pattern", { keys: ["/(/"], use_regex: true }, "(", false],
  ["no secondary keys", { keys: ["a"], selective: true, secondary_keys: [] }, "a", true],
  ["secondary keys without selective", { keys: ["a"], secondary_keys: ["b"] }, "a", true],
  ["any secondary key, absent", logic(0), "a", false],
  ["any secondary key", logic(0), "a b", true],
  ["not all secondary keys", logic(1), "a b c", false],
  ["no secondary key", logic(2), "a", true],
  ["all secondary keys", logic(3), "a b", false],
  ["@@activate", { content: "@@dont_activate\n@@activate\nlore" }, [], true],
  ["@@dont_activate", { constant: true, content: "@@dont_activate\nlore" }, [], false],
  ["a fallback decorator", { content: "@@depth 4\n@@@activate\nlore" }, [], true],
  ["@@additional_keys", { keys: ["a"], content: "@@additional_keys y,z\nlore" }, "a", false],
  ["@@exclude_keys", { keys: ["a"], content: "@@exclude_keys y,z\nlore" }, "a z", false],
  ["empty content", { constant: true, content: "{{// note}}" }, [], false],
])("%s", (_, entry, recent, fires) => {
  expect(fired([{ content: "lore", ...entry }], recent)).toEqual(fires ? ["lore"] : []);
});

test("entries that name each other fire once each, and only in a recursive book", () => {
  const entries = [
    { keys: ["龙"], content: "龙怕骑士" },
    { keys: ["骑士"], content: "骑士追龙{{hidden_key:剑}}" },
    { keys: ["剑"], content: "古剑" },
    { keys: ["骑士"], content: "no", extensions: { exclude_recursion: true } },
  ];
  expect(fired(entries, "那条龙醒了", { recursive_scanning: true })).toEqual([
    "龙怕骑士",
    "骑士追龙",
    "古剑",
  ]);
  expect(fired(entries, "那条龙醒了", { recursive_scanning: false })).toEqual(["龙怕骑士"]);
});

test("only the last scan_depth messages are searched", () => {
  const entries = ["a", "b"].map((key) => ({ keys: [key], content: key }));
  expect(fired(entries, ["a", "b"], { scan_depth: 1 })).toEqual(["b"]);
  expect(fired(entries, ["a", "b"], { scan_depth: 0 })).toEqual([]);
});

test("the book's budget drops the lowest priority", () => {
  const entries = [1, 2].map((priority) => ({
    constant: true,
    priority,
    content: `four word entry${priority}`,
  }));
  expect(fired(entries, [], { token_budget: 5 })).toEqual(["four word entry2"]);
});

test("SillyTavern's own spelling of a book is read", () => {
  const entries = {
    0: { key: ["a"], content: "yes" },
    1: { key: ["a"], content: "no", disable: true },
  };
  expect(fired(entries, "a")).toEqual(["yes"]);
});

test("patterns that would never finish are given up on, and plain keys still fire", () => {
  const slow = Array.from({ length: 2000 }, (_, n) => ({
    keys: [`/(a+)+$|x${n}/`],
    content: "no",
  }));
  const result = run([...slow, { keys: ["!"], content: "yes" }], `${"a".repeat(80)}!`);
  expect(result.fired.map(({ content }) => content)).toEqual(["yes"]);
  expect(result.skippedKeys).toHaveLength(2000);
});

test("plain keys that would take minutes are given up on", () => {
  const nearly = (before, n) => `${"a".repeat(before)}b${n}${"a".repeat(260)}`;
  const long = nearly(500_000, 0);
  const keys = Array.from({ length: 500 }, (_, n) => nearly(700, n));
  const entries = [
    { constant: true, content: "a".repeat(8_000_000) },
    { keys: [long, ...keys], content: "no" },
  ];
  const { fired, skippedKeys } = run(entries, [], { recursive_scanning: true });
  expect([fired.length, skippedKeys[0] === long, skippedKeys.at(-1)]).toEqual([
    1,
    true,
    keys.at(-1),
  ]);
});

test("running out of time ends the scan, and does not undo an exclusion", () => {
  const keys = Array.from({ length: 500 }, (_, n) => `${"a".repeat(700)}b${n}${"a".repeat(260)}`);
  const entries = [
    { constant: true, content: "@@exclude_keys never\nexcluded" },
    { constant: true, content: `start ${"a".repeat(8_000_000)}` },
    { keys: ["start"], content: "second round" },
    { keys, content: "no" },
  ];
  expect(fired(entries, "never", { recursive_scanning: true }).slice(1)).toEqual(["second round"]);
});

test("one key, searched for in different ways, gives each its own answer", () => {
  const entries = [
    { keys: ["cat"], content: "whole", extensions: { match_whole_words: true } },
    { keys: ["cat"], content: "exact", case_sensitive: true },
    { keys: ["cat"], content: "loose", extensions: { match_whole_words: false } },
  ];
  expect(fired(entries, "Cats")).toEqual(["loose"]);
});

test("a flood of macros is refused", () => {
  const entries = [{ constant: true, content: "{{//}}".repeat(100_001) }];
  expect(() => run(entries, [])).toThrow("over 100000 macros");
});

test.each([
  ["entries", Array(20_001).fill({})],
  ["keys", [{ keys: Array(200_001).fill("k") }]],
])("a book with too many %s is refused on import", async (_, entries) => {
  const card = v3({ name: "A", character_book: { entries } });
  const { path, call } = workspace({ "in.json": JSON.stringify(card) });
  expect((await rolecard("import", path("in.json"))).stderr).toContain(
    "lorebook is over the limit",
  );
  expect((await call("role_list")).roles).toEqual([]);
});

const withBook = (description, entries) =>
  imported(v3({ name: "A", description, character_book: { name: "SECRET", entries } }));

test("the block has lore in insertion order, on its side of the persona, within maxChars", async () => {
  const entry = (content, more) => ({ keys: ["key"], comment: "SECRET", content, ...more });
  const { persona, outcome } = await withBook("d", [
    entry("second", { insertion_order: 2, priority: 9 }),
    entry("first, for {{user}}", { insertion_order: 1, priority: 1 }),
    entry("before", { position: "before_char", priority: 5 }),
    { keys: ["/(/"], content: "never" },
  ]);
  const whole = "【人格】\nbefore\n\n# A\n\n## Description\n\nd\n\nfirst, for Bo\n\nsecond";
  const args = { name: "A", user: "Bo", recent: "a key" };
  expect(await persona({ ...args, maxChars: whole.length })).toBe(whole);
  expect(await persona({ name: "A" })).toBe("【人格】\n# A\n\n## Description\n\nd");

  const { text, hints } = await outcome("role_context_render", {
    ...args,
    maxChars: whole.length - 1,
  });
  expect(JSON.parse(text)).toMatchObject({
    blocks: [{ text: whole.replace("\n\nfirst, for Bo", "") }],
    truncated: true,
  });
  expect(hints).toEqual([
    expect.stringContaining("did not fit: 1"),
    expect.stringContaining('"/(/"'),
  ]);
});

test("a persona that must be cut still leaves room for lore", async () => {
  const { persona } = await withBook("d".repeat(9000), [{ keys: ["key"], content: "lore" }]);
  const text = await persona({ name: "A", recent: ["key"] });
  expect(text).toMatch(/^【人格】\nlore\n\n# A.*d\n…（已截断）$/s);
  expect(text).toHaveLength(3995);
});

test.each([
  [{ enabled: "false" }, false],
  [{ enabled: " False" }, false],
  [{ enabled: 0 }, false],
  [{ enabled: "true" }, true],
  [{ enabled: null }, true],
  [{ disable: "true" }, false],
  [{ disable: "false" }, true],
  [{ keys: [], constant: "true" }, true],
  [{ selective: "false", secondary_keys: ["absent"] }, true],
  [{ case_sensitive: "true" }, false],
  [{ keys: ["ca"], matchWholeWords: true }, false],
  [{ keys: "tea，cat" }, true],
  [{ selective: 1, secondary_keys: ["absent"], extensions: { selectiveLogic: "2" } }, true],
])("reads %j as it was meant", (settings, fires) => {
  expect(fired([{ keys: ["cat"], content: "x", ...settings }], "A Cat")).toHaveLength(+fires);
});

test("reads a book's numbers from text", () => {
  const entries = [{ keys: ["cat"], content: "x" }];
  expect(fired(entries, ["cat", "dog"], { scan_depth: "1" })).toEqual([]);
});

test("leaves out an entry that is not clearly enabled, and names the setting", async () => {
  const entries = [{ constant: true, enabled: "flase", content: "Lore." }];
  const { outcome } = await imported(v3({ name: "Ann", character_book: { entries } }));
  const { text, hints } = await outcome("role_context_render", { name: "Ann" });
  expect(text).not.toContain("Lore.");
  expect(hints).toEqual([expect.stringContaining("could not be understood: enabled.")]);
});

test.each([
  { keys: ["café"] },
  { keys: ["café"], case_sensitive: true, extensions: { match_whole_words: true } },
  { keys: ["/café$/"] },
  { keys: ["한글"] },
])("finds %j however its accents are spelt", (entry) => {
  for (const keyForm of ["NFC", "NFD"]) {
    for (const textForm of ["NFC", "NFD"]) {
      const keys = entry.keys.map((key) => key.normalize(keyForm));
      const said = "한글 at the café".normalize(textForm);
      expect(fired([{ ...entry, keys, content: "x" }], said)).toEqual(["x"]);
    }
  }
});
