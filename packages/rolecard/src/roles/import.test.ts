import { readdirSync } from "node:fs";
import { folderState } from "@mcp-cards/core/testing";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { imported, png, rolecard, textChunk, v2, v3, workspace } from "../../test/support.js";
import { importCard } from "./import.js";

const ann = { name: "Ann", description: "海边的 keeper" };
const ANN = "# Ann\n\n## Description\n\n海边的 keeper\n";
const json = (value) => Buffer.from(JSON.stringify(value));
const zip = (files, level = 6) => Buffer.from(zipSync(files, { level }));
const charx = zip({ "card.json": json(v3(ann)) }, 0);
const changed = (bytes, change) => {
  const copy = Buffer.from(bytes);
  change(copy);
  return copy;
};
const directoryOf = (bytes) => bytes.indexOf("PK\x01\x02", 0, "latin1");

test.each([
  ["V1", json(ann)],
  ["V1 with old names", json({ char_name: ann.name, char_persona: ann.description })],
  [
    "V2 with a null book and stale copies",
    json({ name: "Old", ...v2({ ...ann, character_book: null, scenario: null }) }),
  ],
  ["a V3 without V3's fields", json(v3(ann))],
  ["JSON in UTF-16", Buffer.from(`\ufeff${JSON.stringify(ann)}`, "utf16le")],
  ["tEXt after the image data", png(textChunk("tEXt", "Chara", v2(ann)))],
  ["zTXt", png(textChunk("zTXt", "chara", v2(ann)))],
  ["iTXt", png(textChunk("iTXt", "chara", v2(ann)))],
  ["compressed iTXt", png(textChunk("iTXt", "ccv3", v3(ann), true))],
  [
    "ccv3 beside chara",
    png(textChunk("tEXt", "ccv3", v3(ann)), textChunk("tEXt", "chara", { name: "Old" })),
  ],
  ["CHARX", charx],
  ["CHARX behind a picture", Buffer.concat([Buffer.from("ffd8ffe00010", "hex"), charx])],
])("%s becomes a Markdown card named after the character", async (_, bytes) => {
  const { path, read } = workspace({ "download.bin": bytes });
  expect(await rolecard("import", path("download.bin"))).toMatchObject({ status: 0, stderr: "" });
  expect(read("roles/Ann.md")).toBe(ANN);
});

const card = png(textChunk("tEXt", "chara", ann));
const zeros = (mib) => new Uint8Array(mib * 2 ** 20);
test.each([
  ["WebP named .png", () => Buffer.from("RIFF\0\0\0\0WEBPVP8 "), "is a WebP picture"],
  ["a PNG with no card", () => png(), "a picture with no card"],
  ["half a PNG", () => card.subarray(0, -20), "cut short"],
  [
    "a PNG with a flipped byte",
    () => changed(card, (bytes) => bytes[bytes.length - 20]++),
    "checksum",
  ],
  [
    "a PNG whose card inflates too far",
    () => png(textChunk("zTXt", "chara", { name: "x".repeat(17 * 2 ** 20) })),
    "limit of 16 MiB",
  ],
  [
    "an archive with a ../ entry",
    () => zip({ "card.json": json(ann), "../x.md": json(1) }),
    "../x.md",
  ],
  [
    "an archive with an absolute entry",
    () => zip({ "card.json": json(ann), "/x.md": json(1) }),
    "absolute path",
  ],
  [
    "an archive whose card inflates too far",
    () => zip({ "card.json": zeros(17) }, 1),
    "limit of 16 MiB",
  ],
  [
    "an archive with a huge asset",
    () =>
      changed(zip({ a: zeros(1) }), (bytes) =>
        bytes.writeUInt32LE(2 ** 30, directoryOf(bytes) + 24),
      ),
    "limit of 64 MiB",
  ],
  [
    "an archive that understates a size",
    () =>
      changed(zip({ "card.json": zeros(1) }), (bytes) =>
        bytes.writeUInt32LE(9, directoryOf(bytes) + 24),
      ),
    "too many bytes",
  ],
  ["an archive with a flipped byte", () => changed(charx, (bytes) => bytes[50]++), "checksum"],
  [
    "an encrypted archive",
    () => changed(zip({ "card.json": zeros(1) }), (bytes) => bytes[directoryOf(bytes) + 8]++),
    "encrypted",
  ],
  ["half an archive", () => charx.subarray(0, 60), "damaged"],
  ["an archive with no card", () => zip({ "a/card.json": json(ann) }), "no card.json"],
  [
    "GBK",
    () => Buffer.concat([Buffer.from('{"name":"'), Buffer.from("d0a1d3ea227d", "hex")]),
    "GBK",
  ],
  ["an empty file", () => Buffer.alloc(0), "is empty"],
  ["broken JSON", () => Buffer.from('{\n"name": "Ann",\n}'), "not valid JSON (line 3)"],
  [
    "JSON with NaN",
    () => Buffer.from('{\n"name": "Ann",\n"a":\nNaN,\n"b": "long enough"}'),
    "(line 4)",
  ],
  ["JSON in a fence", () => Buffer.from("```json\n{}\n```"), "(line 1)"],
  ["other JSON", () => json({ hello: 1 }), "holds no character"],
  ["a card with no text", () => json(v2({ name: "" })), "holds no character"],
  ["a lorebook", () => json({ spec: "lorebook_v3", data: { name: "Ann" } }), "is a lorebook"],
  ["a field that is not text", () => json(v2({ ...ann, scenario: ["x"] })), "scenario is not text"],
  [
    "deep nesting",
    () => Buffer.from(`{"name":"Ann","a":${"[".repeat(1e5)}${"]".repeat(1e5)}}`),
    "nested",
  ],
  [
    "too long a description",
    () => json({ ...ann, description: "x".repeat(2 ** 21) }),
    "limit of 2 MiB",
  ],
])("%s is refused with its cause, and nothing changes", async (_, make, cause) => {
  const { path, root } = workspace({ "in.png": make(), "roles/Ann.md": "mine" });
  const before = folderState(root);
  const { status, stderr } = await rolecard("import", path("in.png"), "--force");
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(folderState(root)).toEqual(before);
});

test("a damaged file is imported or refused, and never crashes", async () => {
  const { path, write } = workspace();
  const samples = fc.constantFrom(
    png(textChunk("zTXt", "chara", ann)),
    zip({ "card.json": json(ann) }),
    json(v2(ann)),
  );
  await fc.assert(
    fc.asyncProperty(
      samples,
      fc.nat(),
      fc.nat(255),
      fc.boolean(),
      async (sample, at, byte, cut) => {
        const place = at % sample.length;
        write(
          "in",
          cut
            ? sample.subarray(0, place)
            : changed(sample, (bytes) => bytes.fill(byte, place, place + 1)),
        );
        const result = await importCard(
          { roles: path("roles"), state: path("state") },
          path("in"),
        ).catch((error) => error);
        expect(result.created || result.name).toBeOneOf([true, "UserError"]);
      },
    ),
    { numRuns: 200 },
  );
});

test.each([
  ["", "from file"],
  ["../x", "x"],
  ["CON", "CON_"],
  ["ann", "ann-2"],
  ["小雨🌧", "小雨🌧"],
])("the character %j becomes the role %j, and replaces nothing", async (name, role) => {
  const { path, read, root } = workspace({
    "from file.json": json({ ...ann, name }),
    "roles/Ann.md": "mine",
  });
  await rolecard("import", path("from file.json"));
  expect(readdirSync(path("roles")).sort()).toEqual(
    ["Ann.md", `${role}.card.json`, `${role}.md`].sort(),
  );
  expect([read("roles/Ann.md"), readdirSync(root).sort()]).toEqual([
    "mine",
    ["from file.json", "roles"],
  ]);
});

test("--name is taken as it is, and only --force replaces", async () => {
  const { path, read } = workspace({ "in.json": json(ann), "roles/Ann.md": "mine" });
  const run = (...flags) => rolecard("import", path("in.json"), ...flags);
  expect((await run("--name", "../x")).stderr).toContain("cannot be a role name");
  expect((await run("--name", "Ann")).stderr).toContain("--force");
  expect((await run(path("in.json"), "--name", "B")).status).toBe(2);
  expect((await run("--force")).status).toBe(0);
  expect([read("roles/Ann.md"), read("state/history/Ann.md/0001.md")]).toEqual([ANN, "mine"]);
});

test("--force says where the old card's lorebook and picture went", async () => {
  const { path, read } = workspace({
    "Ann.md": "new",
    "roles/Ann.md": "old",
    "roles/Ann.card.json": "lore",
    "roles/Ann.card.png": "face",
  });
  const { stdout } = await rolecard("import", path("Ann.md"), "--force");
  const kept = ["state/history/Ann.card.json/0001.json", "state/history/Ann.card.png/0001.png"];
  for (const file of kept) expect(stdout).toContain(path(file));
  expect(kept.map(read)).toEqual(["lore", "face"]);
});

test("of several files, the good ones are imported, Markdown among them", async () => {
  const { path, read } = workspace({ "Bo.md": "I am Bo" });
  const { status, stderr } = await rolecard("import", path("missing.png"), path("Bo.md"));
  expect([status, stderr, read("roles/Bo.md")]).toEqual([
    1,
    expect.stringContaining("does not exist"),
    "I am Bo",
  ]);
});

test("the person is shown the creator's notes, a newer version and absent assets", async () => {
  const data = {
    ...ann,
    creator_notes: "Enjoy\x1b[2J",
    assets: [{ type: "background", uri: "embeded://bg.png" }],
  };
  const { path } = workspace({ "in.json": json({ ...v3(data), spec_version: "3.10" }) });
  expect((await rolecard("import", path("in.json"))).stdout).toMatch(
    /Enjoy<U\+001B>.*newer than 3.*"bg\.png"/s,
  );
});

test("a name from a card cannot steer the terminal", async () => {
  const assets = [{ type: "background", uri: "embeded://\x1b\x9b2J\u202e👩‍👩‍👧.png" }];
  const { path } = workspace({ "in.json": json(v3({ ...ann, assets })) });
  expect((await rolecard("import", path("in.json"))).stdout).toContain(
    '"\\u001b<U+009B>2J<U+202E>👩‍👩‍👧.png"',
  );
});

test("the prompt has names filled in, and none of the card's notes", async () => {
  const notes = {
    creator_notes: "SECRET",
    creator: "SECRET",
    character_version: "SECRET",
    tags: ["SECRET"],
  };
  const { persona } = await imported(
    v3({ ...notes, name: "Ann", nickname: "Annie", description: "{{Char}} greets <USER>" }),
  );
  expect(await persona({ name: "Ann", user: "$&" })).toBe(
    "【人格】\n# Ann\n\n## Description\n\nAnnie greets $&",
  );
  expect(await persona({ name: "Ann" })).toMatch(/Annie greets User$/);
});

test("a character's own (V1) is no mode marker", async () => {
  const { persona } = await imported({
    name: "Ann (V1)",
    description: "## Coat [v1]\nred\n## Scenario\nsea",
  });
  expect(await persona({ name: "Ann (V1)" })).toBe(
    "【人格】\n# Ann (V1)\n\n## Description\n\n## Coat [v1]\nred\n## Scenario\nsea",
  );
});
