import fc from "fast-check";
import { expect, it } from "vitest";
import { outline } from "./outline.js";

const headings = (text) =>
  outline(text).sections.map(({ level, heading }) => `${level} ${heading}`);

it.each([
  ["a backtick fence", "## Test\n```sh\n# unit\n```\nmore", ["2 Test"]],
  ["a tilde fence", "## Test\n~~~\n# unit\n~~~\nmore", ["2 Test"]],
  ["a short fence inside a long one", "## Test\n````\n```\n# unit\n```\n````", ["2 Test"]],
  ["underlined headings", "Title\n=====\n\nBuild\n-----\n", ["1 Title", "2 Build"]],
  ["front matter", "---\ntitle: x\n---\n## Real", ["2 Real"]],
  ["front matter with a comment", "---\n# note\ntitle: x\n---\n## Real", ["2 Real"]],
  ["a page that opens with a rule", "---\n\n# One\n\n---\n\n# Two", ["1 One", "1 Two"]],
  [
    "a note between rules",
    "---\nNote: read this.\n\n## Build\n- make\n\n---\n\n## Test",
    ["2 Build", "2 Test"],
  ],
  ["unclosed front matter", `---\r\nNote: x\r\n${"- a rule\r\n".repeat(200)}# Real`, ["1 Real"]],
  ["a comment", "<!--\n# old\n-->\n## New", ["2 New"]],
  ["quotes and lists", "> # quoted\n\n- # listed\n\n# Real", ["1 Real"]],
  ["closing hashes", "## C# ##\n#hashtag", ["2 C#"]],
])("reads %s", (_what, text, expected) => expect(headings(text)).toEqual(expected));

it("nests sections", () => {
  const text = "intro\n# A\na\n## B\nb\n### C\nc\n## D\nd\n";
  const { preamble, sections } = outline(text);
  expect(preamble).toBe("intro\n");
  const b = sections[1];
  expect([text.slice(b.bodyStart, b.ownEnd), text.slice(b.start, b.end)]).toEqual([
    "b\n",
    "## B\nb\n### C\nc\n",
  ]);
  expect(sections.map(({ parent, line }) => [parent?.heading, line])).toEqual([
    [undefined, 2],
    ["A", 4],
    ["B", 6],
    ["A", 8],
  ]);
});

it("gives every heading its own address", () => {
  const text = ["测试", "构建", "C#", "C++", "!!!", "c-1", "[Link](https://a.example) `x`"]
    .map((h) => `## ${h}`)
    .join("\n");
  expect(outline(text).sections.map(({ address }) => address)).toEqual([
    "测试",
    "构建",
    "c",
    "c-1",
    "section",
    "c-1-1",
    "link-x",
  ]);
});

it("finds code and HTML blocks", () => {
  const text = "a\n```\nb\n```\n<!-- c -->\n\n    d\n";
  expect(
    outline(text).literals.map(({ kind, start, end }) => [kind, text.slice(start, end)]),
  ).toEqual([
    ["code", "```\nb\n```\n"],
    ["html", "<!-- c -->\n"],
    ["code", "    d\n"],
  ]);
});

const lines = fc.array(
  fc.constantFrom(
    "# A",
    "## A",
    "### 测试",
    "text",
    "",
    "```",
    "---",
    "===",
    "k: v",
    "<!--",
    "-->",
    "- item",
  ),
  { maxLength: 25 },
);

it("covers the whole text, and reads the same with a BOM or other line ends", () => {
  fc.assert(
    fc.property(lines, fc.constantFrom("\r\n", "\r"), (parts, end) => {
      const text = parts.join("\n");
      const { contentStart, preamble, sections } = outline(text);
      const own = sections.map(({ start, ownEnd }) => text.slice(start, ownEnd));
      expect(text.slice(0, contentStart) + preamble + own.join("")).toBe(text);
      expect(new Set(sections.map(({ address }) => address)).size).toBe(sections.length);
      const shape = (of) =>
        outline(of).sections.map(({ address, line, level }) => [address, line, level]);
      expect(shape(`\ufeff${parts.join(end)}`)).toEqual(shape(text));
    }),
    { numRuns: 500 },
  );
});

it.each([
  ["a list", Array.from({ length: 200 }, (_, depth) => `${"  ".repeat(depth)}- a\n`).join("")],
  ["a list on one line", `${"- ".repeat(5000)}a\n`],
  ["quotes", `${"> - ".repeat(5000)}a\n`],
])("finds the headings after %s of any depth", (_what, deep) => {
  const { sections } = outline(`# One\n\n${deep}\n# Two\n`);
  expect(sections.map(({ heading }) => heading)).toEqual(["One", "Two"]);
});
