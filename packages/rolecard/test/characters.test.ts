import fc from "fast-check";
import { expect, test } from "vitest";
import { activate } from "../src/lorebook/activate.js";
import { lorebookOf } from "../src/lorebook/entries.js";
import { macroExpander } from "../src/macros/macros.js";
import { imported, rolecard, v3, workspace } from "./support.js";

const expand = (text) => macroExpander({ char: "Ann", user: "Bo" })(text);
const fired = (entries, recent = [], replies = undefined) =>
  activate(lorebookOf({ entries }), recent, expand, replies).fired.map(({ content }) => content);
const always = (content, extensions = {}) => ({ constant: true, content, extensions });
const chats = Array.from({ length: 200 }, (_, at) => [`message ${at}`]);

test.each([
  ["probability 0", always("x", { probability: 0, useProbability: true }), [], 0, false],
  [
    "probability 0, switched off",
    always("x", { probability: 0, useProbability: false }),
    [],
    0,
    true,
  ],
  ["too early", always("@@activate_only_after 2\nx"), ["a", "b", "c"], undefined, false],
  ["late enough", always("@@activate_only_after 2\nx"), ["a", "b", "c", "d"], undefined, true],
  ["late enough by the count given", always("@@activate_only_after 9\nx"), [], 9, true],
  ["between its turns", always("@@activate_only_every 3\nx"), [], 4, false],
  ["delayed", always("x", { delay: 3 }), ["a", "b"], undefined, false],
  ["for another greeting", always("@@is_greeting 1\nx"), [], 0, false],
  ["for the first greeting", always("@@is_greeting 0\nx"), [], 0, true],
  [
    "past its scan depth",
    { keys: ["cat"], content: "x", extensions: { scan_depth: 1 } },
    ["cat", "b"],
    0,
    false,
  ],
  [
    "within its scan depth",
    { keys: ["/^cat/"], content: "@@scan_depth 2\nx" },
    ["a", "cat", "b"],
    0,
    true,
  ],
  ["inside a word", { keys: ["cat"], content: "x" }, ["education"], 0, false],
  [
    "waiting for other lore",
    { keys: ["a"], content: "x", extensions: { delay_until_recursion: true } },
    ["a"],
    0,
    false,
  ],
])("an entry: %s", (_case, entry, recent, replies, fires) => {
  expect(fired([entry], recent, replies)).toEqual(fires ? ["x"] : []);
});

test("a silent book is recursive, and an entry may scan deeper than its book", () => {
  expect(fired([always("A cat."), { keys: ["cat"], content: "x" }])).toEqual(["A cat.", "x"]);
  const entries = [{ keys: ["cat"], content: "x", extensions: { scan_depth: 3 } }];
  expect(activate(lorebookOf({ scan_depth: 1, entries }), ["cat", "b"], expand).fired).toHaveLength(
    1,
  );
});

test("chances follow their weights", () => {
  const entries = [
    always("rare", { probability: 20 }),
    always("heavy", { group: "g", group_weight: 300 }),
    always("light", { group: "g" }),
  ];
  const all = chats.flatMap((recent) => fired(entries, recent));
  const share = (content) => all.filter((one) => one === content).length / chats.length;
  expect(Math.abs(share("rare") - 0.2)).toBeLessThan(0.1);
  expect(Math.abs(share("heavy") - 0.75)).toBeLessThan(0.1);
  expect(share("heavy") + share("light")).toBe(1);
});

test("a group gives one entry, the same for the same chat, and its preferred one first", () => {
  const group = [always("a", { group: "g" }), always("b", { group: "g, h" })];
  const later = { keys: ["a", "b"], content: "later", extensions: { group: "g" } };
  fc.assert(
    fc.property(fc.array(fc.string()), (recent) => {
      expect(fired([...group, later], recent)).toHaveLength(1);
      expect(fired(group, recent)).toEqual(fired(group, recent));
      expect(fired([...group, always("c", { group: "g", group_override: true })], recent)).toEqual([
        "c",
      ]);
    }),
  );
});

test.each([
  ["{{roll:1d20}}", /^(?:[1-9]|1\d|20)$/],
  ["{{roll 3d1+2}}", /^5$/],
  ["a{{newline}}b{{noop}}", /^a\nb$/],
  ["a\n\n{{trim}}\nb", /^ab$/],
  ["## A\n\n{{// note}}{{trim}}\nb{{trim}}\n\n## C", /^## A\n\nb\n\n## C$/],
  ["{{setvar::mood::glad}}{{getvar::mood}}", /^glad$/],
  ["{{isodate}} {{isotime}} {{weekday}}", /^\d{4}-\d\d-\d\d \d\d:\d\d \w+day$/],
])("the macro in %j", (text, result) => expect(expand(text)).toMatch(result));

test("the Character's Note and a field named by a macro reach the prompt", async () => {
  const { persona } = await imported(
    v3({
      name: "Ann",
      description: "Tall.{{description}}",
      first_mes: "Hi.",
      extensions: { depth_prompt: { prompt: "{{char}} is: {{description}}", depth: 4 } },
    }),
  );
  expect(await persona({ name: "Ann" })).toContain(
    "## Character's note\n\nAnn is: Tall.\n\n## First message",
  );
});

test("an import names what is not honoured, and a V2 export keeps entries off", async () => {
  const entries = [
    { ...always("@@dont_activate\nOff."), enabled: true },
    always("@@depth 2\n@@exclude_keys a\n{{idle_duration}}", {
      sticky: 3,
      cooldown: 0,
      position: 4,
    }),
  ];
  const card = v3({ name: "Ann", character_book: { entries } });
  const { path, read } = workspace({ "in.json": JSON.stringify(card) });
  expect((await rolecard("import", path("in.json"))).stdout).toContain(
    'not honoured here: "sticky", "position", "@@depth", "{{idle_duration}}".',
  );
  const { stderr } = await rolecard("export", "Ann", path("out.json"), "--spec", "v2");
  expect(stderr).toContain('"@@depth", "@@exclude_keys"');
  expect(JSON.parse(read("out.json")).data.character_book.entries[0]).toMatchObject({
    content: "Off.",
    enabled: false,
  });
});

test.each([
  ["Bo.json", '{"name": "Bo", "context": "Bo keeps a lighthouse.", "greeting": "Hello."}'],
  ["Bo.yaml", "name: Bo\rgreeting: Hello.\r\ncontext: |-\r\n  Bo keeps a lighthouse.\r\n"],
])("text-generation-webui's %s imports whole", async (file, text) => {
  const { path, persona } = workspace({ [file]: text });
  await rolecard("import", path(file));
  expect(await persona({ name: "Bo" })).toBe(
    "【人格】\n# Bo\n\n## Description\n\nBo keeps a lighthouse.\n\n## First message\n\nHello.",
  );
});
