import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { macroExpander } from "../macros/macros.js";
import { keptText } from "../markdown/filter.js";
import { sectionsOf } from "../markdown/sections.js";
import { collapseBlankLines } from "../text.js";
import { renderPersona } from "./render.js";

const render = (content, options = {}) =>
  renderPersona({ name: "Ann", content, sections: sectionsOf(content) }, undefined, {
    mode: "v2",
    maxChars: 4000,
    ...options,
  });
const modes = (content) => sectionsOf(content).map(({ heading, mode }) => `${heading}:${mode}`);
const CARD = "# A\nx\n## B 〔一代〕\ny\n### C\nz\n## D [v2]\nw\n";

describe("filtering", () => {
  test("a mode keeps the shared sections and its own, with their subsections", () => {
    expect(render(CARD, { mode: "v1" }).text).toBe("【人格】\n# A\nx\n## B\ny\n### C\nz");
    expect(render(CARD).text).toBe("【人格】\n# A\nx\n## D\nw");
  });

  test.each([
    ...["〔一代〕", "[1代]", "（1 代）", "(V1)", "[ reserved ）"].map((marker) => [marker, "v1"]),
    ...["〔二代〕", "(2代]", "[v2]", "[Reserved2]", "[v1] [v2]"].map((marker) => [marker, "v2"]),
  ])("%s marks %s, and leaves the heading", (marker, mode) => {
    expect(modes(`##\tTone  ${marker} \t here\n`)).toEqual([`Tone here:${mode}`]);
  });

  test.each([
    ["text before a heading", "hi\n# A", ["(开头部分):all", "A:all"]],
    ["other brackets", "# A {v1} [v3]", ["A {v1} [v3]:all"]],
    ["a fence", "# A [v1]\n```\n# B\n```\n~~~\n# C\n~~~", ["A:v1"]],
    ["a fence that never closes", "# A [v1]\n~~~~\nx\n~~~\n~~~\n# B [v2]\ny", ["A:v1", "B:v2"]],
    ["a fence that closes before the end", "# A\n```\n# B\n```\n\n", ["A:all"]],
    ["front matter", "---\nk: v\n---\n# A", ["(开头部分):all", "A:all"]],
    ["an opening rule", "---\n# A [v1]\nk: v\n\n---\n# B", ["(开头部分):all", "A:v1", "B:all"]],
    ["a subsection's own marker", "# A [v1]\n## B [v2]\n## C", ["A:v1", "B:v2", "C:v1"]],
    [
      "a tag above a heading",
      "<START>\n## A [v1]\n</x>\n## B",
      ["(开头部分):all", "A:v1", "B:all"],
    ],
    ["a full-width space", "##\u3000甲〔一代〕\n##\u3000乙", ["甲:v1", "乙:all"]],
    ["lines that only look like headings", "# A [v1]\n#tag\n#\n  # B\n####### C", ["A:v1"]],
    ["a paragraph above a rule", "see [v1]\nA\n---", ["(开头部分):all", "A:all"]],
    ["underlined headings", "A [v1]\n---\nx\n\nB\n---\ny", ["A:v1", "B:all"]],
    ["a rule inside a marked section", "## A [v1]\nx\n---\ny\n## B", ["A:v1", "x:v1", "B:all"]],
  ])("%s", (_, content, expected) => expect(modes(content)).toEqual(expected));

  test("line ends are unified, blank runs shrink, and markers in the text stay", () => {
    expect(render("\r\n# A\r\n\r\n\r\n\r\nx [v1]\ry\r\n").text).toBe("【人格】\n# A\n\nx [v1]\ny");
  });

  test("a card with no marker comes through whole", () => {
    const line = fc.constantFrom(
      "# A",
      "## B #",
      "x  y",
      "",
      "---",
      "===",
      "```",
      "<t>",
      "- i",
      "> q",
      "k: v",
    );
    fc.assert(
      fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
        const content = lines.join("\n");
        expect(collapseBlankLines(keptText(sectionsOf(content), "v1"))).toBe(
          collapseBlankLines(content),
        );
      }),
      { numRuns: 500 },
    );
  });
});

describe("truncation", () => {
  test("leaves twelve characters for its mark", () => {
    expect(render(CARD, { maxChars: 20, mode: "v1" })).toMatchObject({
      text: "【人格】\n# A\n…（已截断）",
      truncated: true,
    });
    expect(render(CARD, { maxChars: 17 }).truncated).toBe(false);
  });

  test("comes after filtering, so a shared section survives a long one for the other mode", () => {
    const content = `## Old 〔一代〕\n${"长".repeat(9000)}\n## Shared\nkeep`;
    expect(render(content, { maxChars: 30 })).toMatchObject({
      text: "【人格】\n## Shared\nkeep",
      truncated: false,
    });
  });

  test("never passes the limit or splits a character", () => {
    const pieces = fc.array(fc.constantFrom("a", "雨", "🌧", "👩‍👩‍👧", "e\u0301"), {
      minLength: 1,
      maxLength: 40,
      size: "max",
    });
    fc.assert(
      fc.property(pieces, fc.integer({ min: 1, max: 80 }), (characters, maxChars) => {
        const { text } = render(characters.join(""), { maxChars });
        expect(text.length).toBeLessThanOrEqual(maxChars);
        const whole = [..."【人格】\n", ...characters];
        const starts = whole.map((_, count) => whole.slice(0, count + 1).join(""));
        expect(["", ...starts]).toContain(text.replace(/\n…（已截断）$|^…$/, ""));
      }),
      { numRuns: 300 },
    );
  });
});

describe("macros", () => {
  const expand = (text, user = "Bo") => macroExpander({ char: "Ann", user })(text);

  test.each([
    ["{{Char}} <BOT> <char> {{USER}} <user>", "Ann Ann Ann Bo Bo"],
    ["a{{// x}}{{comment: x}}{{hidden_key:x}}{{original}}b", "ab"],
    ["{{reverse:ab🌧}}", "🌧ba"],
    ["{{random:a\\,b}} {{pick::{{user}}}} {{roll:d1}}", "a,b Bo 1"],
    ["{{unknown}} {{roll:x}} {{constructor}} {{", "{{unknown}} {{roll:x}} {{constructor}} {{"],
  ])("%s", (text, expected) => expect(expand(text)).toBe(expected));

  test.each(["$&", "{{char}}", "<BOT>"])("the name %s stays as it is", (user) => {
    expect(expand("{{Char}} greets <USER>", user)).toBe(`Ann greets ${user}`);
  });

  test("random and roll reach every value, and pick is steady", () => {
    const seen = (macro) => [...new Set(Array.from({ length: 200 }, () => expand(macro)))].sort();
    expect(seen("{{random:a,b}}")).toEqual(["a", "b"]);
    expect(seen("{{roll:3}}")).toEqual(["1", "2", "3"]);
    expect(seen("{{pick:a,b,c}}")).toHaveLength(1);
  });

  test("a card written by hand has macros only when a user is named", () => {
    expect(render("<user> {{char}}").text).toBe("【人格】\n<user> {{char}}");
    expect(render("<user> {{char}}", { user: "Bo" }).text).toBe("【人格】\nBo Ann");
  });

  test("their growth is limited", () => {
    expect(() => expand("<user>".repeat(30_000), "x".repeat(200))).toThrow("add more than 4000000");
  });
});
