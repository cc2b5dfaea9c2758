import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { TokenizedFile } from "../src/memory/citations/code.js";
import { fafm, git, idsIn, project } from "./server.js";

const FEE =
  "export function fee(total) {\n  const rate = 'low';\n  return charge(total, x => x * 5);\n}\n";
const REST = "\nexport const currency = 'EUR';\nexport const country = 'ES';\n";

async function citing(files = ["src/pay.js:1-4"], { inGit = false } = {}) {
  const made = await project({ "src/pay.js": FEE + REST, "src/other.js": REST });
  const { root, call } = made;
  if (inGit) for (const args of ["init", "add .", "commit -m a"]) git(root, ...args.split(" "));
  await call("remember", { id: "fee", text: "The fee is five", files });
  return {
    ...made,
    write: (name, text) => writeFileSync(join(root, name), text),
    listed: async (args?) => (await call("recall", args)).text,
  };
}

it.each([
  ["an edit elsewhere", `${FEE}\nexport const more = 1;\n`, "cites src/pay.js:1-4)"],
  ["lines above it", `// a\n// b\n${FEE}`, "cites src/pay.js:3-6, moved from src/pay.js:1-4"],
  ["other line ends", `\ufeff${FEE.replaceAll("\n", "\r\n")}`, "cites src/pay.js:1-4)"],
  [
    "a formatter",
    'export function fee(total){\n\tconst rate="low"\n\treturn charge(\n\t\ttotal,\n\t\t(x) => x*5,\n\t)\n}',
    "cites src/pay.js:1-7",
  ],
  ["a new value", FEE.replace("5", "6"), "STALE"],
  ["a new line inside it", FEE.replace("{\n", "{\n  return 0;\n"), "src/pay.js:1-4 has changed"],
])("checks a citation after %s", async (_case, source, mark) => {
  const { write, listed } = await citing();
  write("src/pay.js", source);
  expect(await listed()).toContain(mark);
});

it.each([
  ["a.js", "const a = 5\n", 1, "const a = 5 * 2\n"],
  ["a.js", "const a = 5\n", 1, "// const a = 5\n"],
  [
    "a.js",
    "if (a)\nreturn true\nif (b)\nreturn true\n",
    2,
    "if (a)\nreturn 0\nif (b)\nreturn true\n",
  ],
  ["a.py", "if a:\n  b()\n  c()\n", [1, 3], "if a:\n  b()\nc()\n"],
])("is not fooled by code that only looks the same, case %#", (path, before, at, after) => {
  const lines = Array.isArray(at) ? at : [at, at];
  const fingerprint = new TokenizedFile(before, path).fingerprint(lines);
  expect(new TokenizedFile(before.replaceAll("  ", "\t"), path).find(fingerprint, lines)).toEqual(
    lines,
  );
  expect(new TokenizedFile(after, path).find(fingerprint, lines)).toBeUndefined();
});

it("finds any cited lines again, below any other text", () => {
  const line = fc.string({ unit: fc.constantFrom(..."ab (){},;'=> 发"), maxLength: 8 });
  const text = fc.array(line, { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(text, text, fc.constantFrom("a.js", "a.py"), (cited, above, path) => {
      const lines = [1, cited.length + 1];
      const source = ["start", ...cited].join("\n");
      const fingerprint = new TokenizedFile(source, path).fingerprint(lines);
      const moved = new TokenizedFile([...above, source].join("\n"), path);
      expect(moved.find(fingerprint, lines)).toBeDefined();
    }),
  );
});

it("keeps the fingerprint that files have stored", () => {
  expect(new TokenizedFile(FEE, "a.js").fingerprint([1, 4])).toMatchInlineSnapshot(
    `"25.ad987f6128f55661"`,
  );
});

it.each([
  [["src/pay.js:1-4"], false],
  [["src/pay.js:1-4"], true],
  [["src/pay.js"], false],
])("follows a rename of %j, in git: %s", async (files, inGit) => {
  const { root, listed } = await citing(files, { inGit });
  mkdirSync(join(root, "lib"));
  renameSync(join(root, "src/pay.js"), join(root, "lib/fees.js"));
  expect(await listed({ path: "lib" })).toMatch(/cites lib\/fees.js.*, moved from src\/pay.js/);
  rmSync(join(root, "lib/fees.js"));
  expect(await listed()).toMatch(/STALE.*src\/pay.js.* is gone/);
});

it("follows a rename that git knows, with an edit", async () => {
  const { root, write, listed } = await citing(undefined, { inGit: true });
  git(root, "mv", "src/pay.js", "src/fees.js");
  write("src/fees.js", FEE.replace("5", "6") + REST);
  git(root, "commit", "-am", "b");
  expect(await listed({ path: "src/fees.js" })).toContain("src/fees.js:1-4 has changed");
});

it("ranks a stale fact lower, warns by id, and takes it back when it is cited again", async () => {
  const { call, write, listed } = await citing();
  await call("remember", { id: "other", text: "Refunds return the shipping fee to the buyer" });
  expect(idsIn(await listed({ query: "fee five" }))[0]).toBe("fee");
  write("src/pay.js", FEE.replace("5", "6"));
  expect(idsIn(await listed({ query: "fee five" })).at(-1)).toBe("fee");
  expect(idsIn(await listed({ query: "fee" }))).toEqual(["other", "fee"]);
  await call("remember", { id: "fee", text: "The fee is five" });
  expect(await listed({ id: "fee" })).toMatch(/^This fact is STALE/);
  expect((await call("render_context_card")).text).toMatch(/Stale<.*pay.js:1-4<\/code> changed/);
  expect((await call("save_context_card", { open: false })).text).toContain("**Stale:** The fee");
  await call("remember", { id: "fee", text: "The fee is six", files: ["src/pay.js:1-4"] });
  expect(await listed()).not.toContain("STALE");
});

it("gives the facts about a file or a folder", async () => {
  const { call, root, listed } = await citing();
  await call("remember", { id: "src", text: "Sources", files: ["./src/"] });
  await call("remember", { id: "none", text: "Uncited" });
  expect(idsIn(await listed({ path: join(root, "src/pay.js") }))).toEqual(["src", "fee"]);
  expect(idsIn(await listed({ path: "src\\other.js" }))).toEqual(["src"]);
  expect(idsIn(await listed({ path: "sr" }))).toEqual([]);
});

it("never reads outside the project, and refuses what it cannot cite", async () => {
  const outside = join(tempFolder({ "x.js": FEE }), "x.js");
  const fingerprint = new TokenizedFile(FEE, "x.js").fingerprint();
  const { call, root } = await project({
    "a.js": "a\n",
    ".env": "A=1\n",
    "project.fafm": fafm({
      text: "A",
      files: [outside, "link.js"].map((to) => `${to}@${fingerprint}`),
    }),
  });
  symlinkSync(outside, join(root, "link.js"));
  expect((await call("recall")).text).toMatch(/x.js is gone; link.js is gone/);
  for (const [file, message] of [
    [outside, "outside the project"],
    ["../x.js", "outside the project"],
    ["link.js", "outside the project"],
    [".env:1", "secrets"],
    ["b.js", "does not exist"],
    ["a.js:1-9", "the file has 1"],
    ["a.js:2-1", "not a range"],
  ])
    expect((await call("remember", { text: "B", files: [file] })).text).toContain(message);
});

it("stores no fingerprint of a file that git ignores", async () => {
  const { root, call } = await project({ ".gitignore": "keys.yml", "keys.yml": "pin: 1234\n" });
  git(root, "init");
  const { text } = await call("remember", { text: "A", files: ["keys.yml:1"] });
  expect(text).toContain("git ignores keys.yml");
});
