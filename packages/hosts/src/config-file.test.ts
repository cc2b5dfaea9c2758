import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { addEntry, dshConfig, findEntry, removeEntry } from "./index.js";

const entry = { name: "notes", command: "node", args: ["notes.js"] };
afterEach(() => vi.unstubAllEnvs());

function globalFile(files = {}) {
  const home = tempFolder(files);
  vi.stubEnv("DSH_HOME", home);
  return { home, file: dshConfig({ global: true }) };
}

test("the file is the profile's, or the global one", () => {
  vi.stubEnv("DSH_HOME", "");
  const under = (...parts) => join(homedir(), ".dsh", ...parts, "cordis.patch.yml");
  expect(dshConfig().path).toBe(under("profiles", "web"));
  expect(dshConfig({ profile: "工作" }).path).toBe(under("profiles", "工作"));
  expect(dshConfig({ global: true }).path).toBe(under());
  expect(() => dshConfig({ global: true, profile: "web" })).toThrow("together");
});

test.each(["", ".", "..", "node_modules", "a/b", "a\\b", "a:b", "a*", "a\n", "a.", "a "])(
  "the profile %j is refused",
  (profile) => expect(() => dshConfig({ profile })).toThrow("cannot be the name"),
);

test("folders are made only for a real change", async () => {
  const { home } = globalFile();
  const file = dshConfig();
  expect(await addEntry(file, entry, { dryRun: true })).toEqual({
    before: "",
    after: file.format.print(entry),
  });
  await removeEntry(file, "notes");
  expect(existsSync(join(home, "profiles"))).toBe(false);
  await addEntry(file, entry);
  expect(findEntry(file, "notes")).toEqual({ entry, managed: true });
});

test.each(["utf8", "utf16le"])(
  "a %s file keeps its byte-order mark and encoding",
  async (charset) => {
    const bytes = Buffer.from("\ufeff- id: 甲\r\n", charset);
    const { file } = globalFile({ "cordis.patch.yml": bytes });
    await addEntry(file, entry);
    expect(readFileSync(file.path).subarray(0, bytes.length)).toEqual(bytes);
    expect(findEntry(file, "notes")?.entry).toEqual(entry);
    await removeEntry(file, "notes");
    expect(readFileSync(file.path)).toEqual(bytes);
  },
);

test("a linked file stays a link, and keeps its mode", async () => {
  const { home, file } = globalFile({ "real.yml": "[]\n" });
  chmodSync(join(home, "real.yml"), 0o600);
  const { mode } = statSync(join(home, "real.yml"));
  symlinkSync("real.yml", file.path);
  await addEntry(file, entry);
  expect(lstatSync(file.path).isSymbolicLink()).toBe(true);
  expect(statSync(file.path).mode).toBe(mode);
  expect(readFileSync(join(home, "real.yml"), "utf8")).toContain("mcp-notes");
});

test("a file that does not parse is left alone", async () => {
  const text = "- a\n- b: [\n";
  const { file } = globalFile({ "cordis.patch.yml": text });
  await expect(addEntry(file, entry)).rejects.toThrow(`${file.path}, line 3`);
  await expect(removeEntry(file, "notes")).rejects.toThrow("not valid YAML");
  expect(readFileSync(file.path, "utf8")).toBe(text);
});

test("a file with too many elements is refused unparsed", async () => {
  const { file } = globalFile({ "cordis.patch.yml": "[".repeat(100_001) });
  await expect(addEntry(file, entry)).rejects.toThrow("over the limit of 100000");
});

test("servers added at the same time are all there", async () => {
  const { file } = globalFile();
  const names = ["a", "b", "c", "d"];
  await Promise.all(names.map((name) => addEntry(file, { ...entry, name })));
  expect(names.map((name) => findEntry(file, name)?.entry.name)).toEqual(names);
});
