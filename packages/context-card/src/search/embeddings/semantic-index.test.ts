import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, it, vi } from "vitest";
import { tempFolder } from "../../../../../test/support/folders.js";
import { Encoder } from "./encoder.js";
import { SemanticIndex } from "./semantic-index.js";
import { cachePath, keyOf } from "./vector-cache.js";

const items = ["We meet every morning", "Invoices are due in a month", "The logo is green"].map(
  (text) => ({ text }),
);
const QUERY = "when must a bill be paid?";
const pathOf = (list) => cachePath(list.map(({ text }) => keyOf(text)));
const search = (list, meanings = new SemanticIndex()) => meanings.similarities(list, QUERY);

beforeEach(() => {
  vi.restoreAllMocks();
  vi.stubEnv("XDG_CACHE_HOME", tempFolder());
  vi.stubEnv("LOCALAPPDATA", tempFolder());
  vi.stubEnv("HOME", tempFolder());
});

it("encodes a text once, whichever process asks", async () => {
  const first = await search(items);
  expect(first.indexOf(Math.max(...first))).toBe(1);
  const encode = vi.spyOn(Encoder.prototype, "encode");
  expect(await search(items.toReversed())).toEqual(first.toReversed());
  expect(encode.mock.calls).toEqual([[QUERY]]);
});

it("makes a damaged cache anew", async () => {
  const first = await search(items);
  writeFileSync(pathOf(items), "cut short");
  expect(await search(items)).toEqual(first);
});

it("still answers where nothing can be cached, and says so once", async () => {
  const first = await search(items);
  const file = join(tempFolder({ file: "" }), "file");
  for (const name of ["XDG_CACHE_HOME", "LOCALAPPDATA", "HOME"]) vi.stubEnv(name, file);
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const meanings = new SemanticIndex();
  await search(items.slice(1), meanings);
  expect(await search(items, meanings)).toEqual(first);
  expect(log.mock.calls).toEqual([[expect.stringContaining("could not be cached")]]);
});

it("keeps no vector of a forgotten text, and no file that a month has not used", async () => {
  const meanings = new SemanticIndex();
  await search(items, meanings);
  const { size } = statSync(pathOf(items));
  const unused = join(dirname(pathOf(items)), "unused");
  writeFileSync(unused, "");
  utimesSync(unused, 0, 0);
  for (const one of items) {
    await search([one], meanings);
    expect(readdirSync(dirname(unused))).toHaveLength(1);
    expect(statSync(pathOf([one])).size).toBe(size / items.length);
  }
});

it("answers before a long list is encoded, and encodes the rest meanwhile", async () => {
  // Numbers are quick, since the model does not read them.
  const long = [...items, ...Array.from({ length: 400 }, (_, at) => ({ text: String(at) }))];
  const meanings = new SemanticIndex();
  const encode = vi.spyOn(Encoder.prototype, "encode");
  expect(await search(long, meanings)).toBeUndefined();
  await vi.waitUntil(() => encode.mock.calls.length === items.length, { timeout: 60_000 });
  expect((await search(long, meanings)).slice(0, items.length)).toEqual(await search(items));
});
