import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { fullCard } from "../../test/cards.js";
import { renderMarkdown } from "./card.js";
import { escapeLine } from "./escape.js";

const parser = new MarkdownIt({ html: true, linkify: true });

test("the whole card", () => {
  expect(renderMarkdown(fullCard)).toMatchInlineSnapshot(`
    "### Tide Tables — business card

    MCP server · v1.4.0

    example.com · Harbour Office · MIT

    Tide times for any harbour.

    - Homepage: \`https://example.com/tides\`

    **Skills** (1)

    - next_tide — The next high water.

    **Context**

    > One import is missing.

    - AGENTS.md: Build · Checks · 代码风格
    - web/AGENTS.md: Build

    **Memory** (3 facts)

    - Heights are in \`metres\`. ✓
    - The gauge is down.

    1 more fact is not shown.

    **Discovery**

    | Concern | Source | Media type |
    | --- | --- | --- |
    | Context | AGENTS.md | text/markdown |"
  `);
});

test("tldr counts what it leaves out, and full leaves out nothing", () => {
  const facts = Array.from({ length: 8 }, (_, index) => ({
    text: `${index}${" word".repeat(50)}`,
  }));
  const skills = Array.from({ length: 33 }, (_, index) => ({ name: `skill${index}` }));
  const card = { name: "x", skills, memory: { total: 8, facts } };
  const tldr = renderMarkdown(card);
  expect(tldr.match(/^- \d.{150,158}…$/gm)).toHaveLength(5);
  expect(tldr).toContain("3 more facts are not shown.");
  expect(tldr).toContain("- skill29\n- and 3 more");
  const full = renderMarkdown(card, { detail: "full" });
  for (const { text } of facts) expect(full).toContain(`- ${text}`);
  expect(full).toContain("skill32");
});

test("a wrong detail is named", () => {
  expect(() => renderMarkdown(fullCard, { detail: "all" })).toThrow("Invalid card option detail");
});

test.each([
  ["use snake_case & `a*b`", "use snake_case & `a*b`"],
  ["see https://example.com/a_b", "see `https://example.com/a_b`"],
  ["ask @ada about #12 in @scope/name", "ask `@ada` about `#12` in @scope/name"],
  ["\x1b[2Jgone", "\ufffd\\[2Jgone"],
  ["![x](y)", "!\\[x\\](y)"],
])("%j is written as %j", (text, expected) => {
  expect(escapeLine(text)).toBe(expected);
});

test("no text changes the card's structure, or becomes a link, an image or HTML", () => {
  const pieces = fc.constantFrom(
    ..."\\`*_[]()<>!#-+=|~& \na1.:",
    ...[
      "``",
      "<b>",
      "&lt;",
      "https://example.com",
      "www.example.com",
      "a@example.com",
      "---",
      "1. ",
    ],
  );
  const texts = fc
    .array(pieces, { minLength: 1, maxLength: 12 })
    .map((list) => list.join(""))
    .filter((text) => /[^\s`]/.test(text));
  const drawn = (text) =>
    parser.render(
      renderMarkdown({
        name: text,
        title: text,
        chips: [text],
        description: text,
        details: [{ label: text, value: text }],
        skills: [{ name: text, description: text }],
        memory: { total: 1, facts: [{ text }], notices: [text] },
        discovery: [{ concern: text, source: text, mediaType: "end" }],
      }),
    );
  const tagsOf = (markup) => markup.match(/<(?!\/?code>)[^>]*>/g);
  const visible = (text) => text.replace(/[\s`]/g, "");
  fc.assert(
    fc.property(texts, (text) => {
      expect(tagsOf(drawn(text))).toEqual(tagsOf(drawn("plain")));
      expect(drawn(text)).toContain("<td>end</td>");
      const read = parser
        .parseInline(escapeLine(text), {})[0]
        .children.map(({ content }) => content);
      expect(visible(read.join(""))).toBe(visible(text));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
