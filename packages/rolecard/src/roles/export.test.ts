import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { samplesFolder } from "../../../../test/support/folders.js";
import {
  imported,
  PIXEL,
  png,
  rolecard,
  textChunk,
  v2,
  v3,
  workspace,
} from "../../test/support.js";
import { characterOf, PROMPT_FIELDS } from "../character-cards/character.js";
import { editedCharacter } from "../character-cards/edited.js";
import { markdownOf } from "../character-cards/markdown.js";
import { sectionsOf } from "../markdown/sections.js";

const RAIN = {
  ...v3({
    name: "小雨🌧",
    description: "  line one\r\n\r\n\r\n## Personality\r\nline two ",
    personality: "calm",
    first_mes: "hi",
    creator_notes: "notes",
    alternate_greetings: ["一", "二", "三"],
    group_only_greetings: [],
    extensions: { "some/app": { depth: [1, null] } },
    future_field: true,
    character_book: {
      extensions: { a: 1 },
      entries: [{ keys: ["k"], content: "@@depth 4\nlore", use_regex: true, extensions: { b: 2 } }],
    },
  }),
  personality: "calm",
  avatar: "none",
};

const exported = async (...args) => JSON.parse((await rolecard("export", ...args)).stdout);
const cardsIn = (bytes) =>
  Array.from(
    bytes.toString("latin1").matchAll(/(tEXt|zTXt|iTXt)(chara|ccv3)\0/gi),
    ({ 0: head, 1: type, 2: keyword, index }) => {
      const text = bytes.toString(
        "latin1",
        index + head.length,
        index + 4 + bytes.readUInt32BE(index - 4),
      );
      return { type, keyword, card: JSON.parse(Buffer.from(text, "base64").toString()) };
    },
  );

async function roundTrip({ path }, name, format) {
  await rolecard("export", name, path(`out.${format}`));
  await rolecard("import", path(`out.${format}`), "--name", format);
  return exported(format);
}

test.each(["json", "png", "charx"])("a round trip through %s loses no field", async (format) => {
  const space = await imported(RAIN);
  expect(await roundTrip(space, "小雨🌧", format)).toEqual(RAIN);
  expect(space.read("in.json")).toBe(JSON.stringify(RAIN));
});

test.each([
  ["V1", { char_name: "A", char_persona: "d", extra: 1 }],
  ["V2", v2({ name: "A", character_book: null })],
])("%s JSON comes back as it was", async (_, card) => {
  await imported(card);
  expect(await exported("A")).toEqual(card);
});

test.each(["json", "png", "charx"])("long integers keep every digit through %s", async (format) => {
  const ids = String.raw`[9007199254740993,-12345678901234567890,"\\","\"12345678901234567890",0.1234567890123456]`;
  const { path } = workspace({
    "in.json": JSON.stringify(v3({ name: "A", extensions: { ids: "IDS" } })).replace('"IDS"', ids),
  });
  await rolecard("import", path("in.json"));
  await roundTrip({ path }, "A", format);
  expect((await rolecard("export", format)).stdout.replace(/\s/g, "")).toContain(ids);
});

test("a character with no name gains one, and keeps its other fields exactly", async () => {
  await imported(v2({ name: "", description: " a\r\nb " }));
  expect(await exported("in")).toEqual(v2({ name: "in", description: " a\r\nb " }));
});

test("any fields survive, and an edit changes only its own", () => {
  const line = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom(
      "## Scenario",
      "\\## scenario",
      "# T (v1)",
      "x [v2]",
      "---",
      "```",
      "",
      " ",
      "\r",
      "<START>",
    ),
  );
  const text = fc.array(line, { maxLength: 6 }).map((lines) => lines.join("\n"));
  const fields = fc.record(Object.fromEntries(PROMPT_FIELDS.map((field) => [field, text])));
  fc.assert(
    fc.property(fields, fc.constantFrom("v1", "v2"), (given, mode) => {
      const data = { ...given, name: " A (v1) " };
      const character = characterOf(v2(data), "test");
      const after = (content) =>
        editedCharacter({ name: "A", content, sections: sectionsOf(content) }, character, mode)
          .data;
      const markdown = markdownOf(character.fields);
      expect(sectionsOf(markdown).filter((section) => section.mode !== "all")).toEqual([]);
      expect(after(markdown)).toEqual(data);
      const scenario = "\\## Description";
      expect(after(markdownOf({ ...character.fields, scenario }))).toEqual({ ...data, scenario });
    }),
    { numRuns: 300 },
  );
});

test("an edited zTXt card is exported with its edit and its picture, and no stale chunk", async () => {
  const space = workspace({
    "in.png": png(textChunk("zTXt", "chara", RAIN), textChunk("iTXt", "CCV3", RAIN)),
  });
  await rolecard("import", space.path("in.png"));
  const content = space
    .read("roles/小雨🌧.md")
    .replace("calm", "wild\n\n## Quirks\nhums")
    .replace("# 小雨🌧", "# 大雨");
  await space.call("role_save", { name: "小雨🌧", content });
  const personality = "wild\n\n## Quirks\nhums";
  const edited = { ...RAIN, personality, data: { ...RAIN.data, name: "大雨", personality } };
  expect(await roundTrip(space, "小雨🌧", "png")).toEqual(edited);

  const bytes = readFileSync(space.path("out.png"));
  const [older, newer, ...stale] = cardsIn(bytes);
  expect([bytes.includes(PIXEL), newer, stale]).toEqual([
    true,
    { type: "tEXt", keyword: "ccv3", card: edited },
    [],
  ]);
  expect(older.card).toMatchObject({
    spec: "chara_card_v2",
    data: {
      personality,
      creator_notes: expect.stringMatching(/V3.*notes$/s),
      character_book: { entries: [{ content: "lore" }] },
    },
  });
});

test("a CHARX keeps its files, and its icon is the PNG's picture", async () => {
  const assets = [
    { type: "icon", name: "main", ext: "png", uri: "embeded://assets/face.png" },
    { type: "x_song", name: "song", ext: "ogg", uri: "embeded://assets/song.ogg" },
  ];
  const files = {
    "assets/face.png": new Uint8Array(png()),
    "assets/song.ogg": new Uint8Array([1, 2]),
    "app.json": new Uint8Array([48]),
  };
  const { path } = workspace({
    "in.charx": zipSync({
      ...files,
      "card.json": Buffer.from(JSON.stringify(v3({ name: "A", assets }))),
    }),
  });
  await rolecard("import", path("in.charx"));
  await rolecard("export", "A", path("out.charx"));
  expect(unzipSync(readFileSync(path("out.charx")))).toEqual({
    ...files,
    "card.json": expect.anything(),
  });
  expect((await rolecard("export", "A", "-o", path("out.png"))).stderr).toBe(
    'Left out of this export: "assets/song.ogg".\n',
  );
  expect(readFileSync(path("out.png")).includes(PIXEL)).toBe(true);
});

test.each([[undefined], [[{ type: "icon", name: "main", uri: "embeded://../x.png" }]]])(
  "a PNG's picture becomes the CHARX's icon, at a safe path (%#)",
  async (assets) => {
    const space = workspace({
      "in.png": png(textChunk("tEXt", "ccv3", v3({ name: "A", assets }))),
    });
    await rolecard("import", space.path("in.png"));
    const icon = "assets/icon/images/main.png";
    expect((await roundTrip(space, "A", "charx")).data.assets).toEqual([
      { type: "icon", name: "main", ext: "png", uri: `embeded://${icon}` },
    ]);
    expect(Buffer.from(unzipSync(readFileSync(space.path("out.charx")))[icon])).toEqual(png());
  },
);

test("an icon on the web keeps its address unless a picture is chosen, and no picture is lost", async () => {
  const icon = { type: "icon", name: "main", ext: "png", uri: "https://example.com/a.png" };
  const assets = [icon, { type: "emotion", name: "joy", ext: "png", uri: "__asset:1" }];
  const { path } = workspace({
    "in.png": png(textChunk("tEXt", "ccv3", v3({ name: "A", assets }))),
  });
  await rolecard("import", path("in.png"));
  const file = "assets/icon/images/main.png";
  for (const [uri, ...flags] of [[icon.uri], [`embeded://${file}`, "--picture", path("in.png")]]) {
    const { stderr } = await rolecard("export", "A", path("a.charx"), "--force", ...flags);
    const files = unzipSync(readFileSync(path("a.charx")));
    expect(JSON.parse(Buffer.from(files["card.json"])).data.assets[0].uri).toBe(uri);
    expect(Buffer.from(files[file])).toEqual(png());
    expect(stderr).toBe('Left out of this export: "__asset:1".\n');
  }
});

test("a card written by hand is exported for one mode, in any version", async () => {
  workspace({ "roles/Bo.md": "# Bo\nHello\n## Old [v1]\nx\n## Personality\nwarm" });
  const v1 = {
    name: "Bo",
    description: "Hello",
    personality: "warm",
    scenario: "",
    first_mes: "",
    mes_example: "",
  };
  expect(await exported("Bo", "--spec", "v1")).toEqual(v1);
  expect(await exported("Bo", "--spec", "v2")).toMatchObject(
    v2({ ...v1, tags: [], extensions: {} }),
  );
  expect(await exported("Bo", "--mode", "v1")).toMatchObject(
    v3({ description: "Hello\n## Old\nx", group_only_greetings: [] }),
  );
  expect((await rolecard("export", "Bo")).stderr).toContain('"Old [v1]"');
});

test("V1 says which fields it cannot hold", async () => {
  await imported(RAIN);
  expect((await rolecard("export", "小雨🌧", "--spec", "v1")).stderr).toMatch(
    /"alternate_greetings".*"character_book"/,
  );
});

test("a file is replaced only with --force, and wrong usage is named", async () => {
  const { path, read } = workspace({ "roles/Bo.md": "b", "out.png": "mine", "face.png": png() });
  const run = (...args) => rolecard("export", "Bo", ...args);
  expect([(await run(path("out.png"))).status, read("out.png")]).toEqual([1, "mine"]);
  expect((await run(path("out.webp"))).status).toBe(2);
  expect((await run(path("a.json"), "-o", path("b.json"))).status).toBe(2);
  expect((await run(path("a.json"), "--picture", path("face.png"))).status).toBe(2);
  expect((await run(path("a.charx"), "--spec", "v2")).status).toBe(2);
  expect((await run(path("a.png"), "--picture", path("out.png"))).stderr).toContain("is not a PNG");
  expect((await rolecard("export")).stderr).toContain("No role is current");
  await run(path("out.png"), "--force", "--picture", path("face.png"));
  expect(readFileSync(path("out.png")).includes(PIXEL)).toBe(true);
});

const samples = samplesFolder("character-cards");
for (const file of samples
  ? readdirSync(samples).filter((name) => /\.(png|json|charx)$/.test(name))
  : []) {
  test(`the real card ${file} renders, and survives every format`, async () => {
    const space = workspace();
    expect((await rolecard("import", join(samples, file), "--name", "real")).status).toBe(0);
    const original = JSON.parse(space.read("roles/real.card.json"));
    const text = await space.persona({ name: "real" });
    expect(text).toContain(original.data.personality);
    expect(text).not.toContain("{{");
    for (const format of ["json", "png", "charx"])
      expect(await roundTrip(space, "real", format)).toEqual(original);
  });
}
