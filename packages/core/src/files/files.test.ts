import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { tempFolder } from "../../../../test/support/folders.js";
import { toUserError } from "../errors.js";
import { decodeText, encodeText, readStdin, readText, writeFileAtomic } from "./index.js";
import { findEntry, isInside, realPathOf, resolvePathSetting } from "./paths.js";

describe("encodings", () => {
  it("reads back what it wrote, and knows how it was saved", () => {
    const encoding = fc.constantFrom(
      { charset: "utf-8", bom: false },
      ...["utf-8", "utf-16le", "utf-16be"].map((charset) => ({ charset, bom: true })),
    );
    fc.assert(
      fc.property(fc.string({ unit: "grapheme", maxLength: 5 }), encoding, (end, saved) => {
        const text = `# A heading, then some text\r\n${end}`;
        expect(decodeText(encodeText(text, saved), "f")).toEqual({ text, encoding: saved });
      }),
    );
  });

  it.each(["utf-16le", "utf-16be"])("names the missing byte-order mark of %s", (charset) => {
    const unmarked = encodeText("café\n", { charset, bom: false });
    expect(() => decodeText(unmarked, "f")).toThrow(/line 1 .* needs its byte-order mark/);
    // As PowerShell 5 leaves a file after `>>`.
    expect(() => decodeText(Buffer.concat([Buffer.from("a\nb\n"), unmarked]), "f")).toThrow(
      "line 3",
    );
  });

  it("refuses what it would have to guess at", () => {
    expect(() => decodeText(Buffer.from("one\ncaf\xe9", "latin1"), "f")).toThrow(
      "f is not UTF-8 or UTF-16 text (line 2)",
    );
    expect(() => decodeText(Buffer.from("\xff\xfe\0\0a\0\0\0", "latin1"), "f")).toThrow("NUL");
    expect(() => decodeText(Buffer.from("\xff\xfea", "latin1"), "f")).toThrow(
      "not UTF-8 or UTF-16",
    );
  });
});

it("reads a file within its limit, and only a file", () => {
  const folder = tempFolder({ a: "x".repeat(2000), empty: "" });
  expect(readText(join(folder, "empty"), { maxBytes: 9 }).text).toBe("");
  expect(readText(join(folder, "a/none"), { maxBytes: 9 })).toBeUndefined();
  expect(() => readText(join(folder, "a"), { maxBytes: 1024, name: "a" })).toThrow(
    "a is 2 KiB, over the limit of 1 KiB",
  );
  expect(() => readText(folder, { maxBytes: 9 })).toThrow("is a folder");
});

it("reads standard input in any encoding, within its limit", async () => {
  const stdin = vi.spyOn(process, "stdin", "get");
  onTestFinished(() => stdin.mockRestore());
  const bytes = Buffer.from("\ufeffab", "utf16le");
  const read = (maxBytes) => {
    stdin.mockReturnValue(Readable.from([bytes.subarray(0, 3), bytes.subarray(3)]));
    return readStdin({ maxBytes });
  };
  expect((await read(6)).text).toBe("ab");
  await expect(read(5)).rejects.toThrow("Standard input is over the limit of 5 bytes.");
});

describe("writing", () => {
  it("keeps a link and the mode, and leaves nothing behind", async () => {
    const folder = tempFolder({ real: "old" });
    chmodSync(join(folder, "real"), 0o600);
    const { mode } = statSync(join(folder, "real"));
    symlinkSync("real", join(folder, "link"));
    await writeFileAtomic(join(folder, "link"), "new");
    expect(readFileSync(join(folder, "real"), "utf8")).toBe("new");
    expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
    expect(statSync(join(folder, "real")).mode).toBe(mode);
    expect(readdirSync(folder)).toEqual(["link", "real"]);
  });

  it.skipIf(process.platform === "win32")("replaces no named pipe, and no folder", async () => {
    const folder = tempFolder();
    const pipe = join(folder, "pipe");
    execFileSync("mkfifo", [pipe]);
    symlinkSync("pipe", join(folder, "link"));
    for (const path of [pipe, join(folder, "link")])
      await expect(writeFileAtomic(path, "x")).rejects.toThrow(`${path} is not an ordinary file.`);
    await expect(writeFileAtomic(folder, "x")).rejects.toThrow(`${folder} is a folder.`);
    expect(statSync(pipe).isFIFO()).toBe(true);
    expect(readdirSync(folder)).toEqual(["link", "pipe"]);
  });

  it("takes content in pieces, and keeps the old file if they break off", async () => {
    const folder = tempFolder();
    const path = join(folder, "f");
    async function* pieces(fault = undefined) {
      yield fault ? "lost" : "one, ";
      if (fault) throw fault;
      yield Buffer.from("two");
    }
    await writeFileAtomic(path, pieces());
    await expect(writeFileAtomic(path, pieces(new Error("cut off")))).rejects.toThrow("cut off");
    expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["one, two", ["f"]]);
  });

  it("writes to a drop folder, which cannot be listed", async () => {
    const folder = tempFolder();
    chmodSync(folder, 0o300);
    await writeFileAtomic(join(folder, "f"), "x").finally(() => chmodSync(folder, 0o700));
    expect(readFileSync(join(folder, "f"), "utf8")).toBe("x");
  });

  it("names the file, not its temporary copy, when it fails", async () => {
    const path = join(tempFolder(), "missing", "f");
    const error = await writeFileAtomic(path, "x").catch(toUserError);
    expect(error.message).toBe(`Could not use ${path}: it does not exist.`);
  });
});

describe("paths", () => {
  it("expands the home folder and refuses an unexpanded variable", () => {
    expect(resolvePathSetting("ROOT", "~/m")).toBe(join(homedir(), "m"));
    expect(resolvePathSetting("ROOT", "./m")).toBe(resolve("m"));
    for (const value of [`$\{workspaceFolder}/a`, "$HOME/a", "%APPDATA%\\a"]) {
      expect(() => resolvePathSetting("ROOT", value)).toThrow(/ROOT holds .* did not expand/);
    }
  });

  it("sees where a dangling link leads", () => {
    const [folder, elsewhere] = [tempFolder(), tempFolder()];
    symlinkSync(join(elsewhere, "new"), join(folder, "link"));
    expect(realPathOf(join(folder, "link"))).toBe(join(elsewhere, "new"));
    expect([isInside(folder, elsewhere), isInside(folder, join(folder, "..a"))]).toEqual([
      false,
      true,
    ]);
  });

  it("finds a name in another letter case", () => {
    const folder = tempFolder({ "agents.MD": "x" });
    expect(readFileSync(findEntry(folder, "AGENTS.md"), "utf8")).toBe("x");
    expect(findEntry(folder, "other")).toBeUndefined();
  });
});
