import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { outline } from "@mcp-cards/core/markdown";
import fc from "fast-check";
import { expect, test } from "vitest";
import { samplesFolder } from "../../../../test/support/folders.js";
import { fullCard } from "../../test/cards.js";
import { renderMarkdown } from "../markdown/card.js";
import { renderHtml } from "./page.js";

const tabsOf = (card) =>
  [...renderHtml(card).matchAll(/name="tab" value="(\w+)"/g)].map(([, tab]) => tab);

function contextOf(...markdowns) {
  const documents = markdowns.map((markdown) => ({ source: "a b/AGENTS.md", markdown }));
  const page = renderHtml({ name: "x", context: { documents } });
  return page.slice(
    page.indexOf('<div class="source">'),
    page.lastIndexOf('<p class="signature">'),
  );
}

const idsOf = (markup) => [...markup.matchAll(/ id="([^"]*)"/g)].map(([, id]) => id);
const addressesOf = (markdown) => outline(markdown).sections.map(({ address }) => address);

test("a tab is left out when its member is, and says so when it is empty", () => {
  expect(tabsOf(fullCard)).toEqual(["about", "skills", "context", "memory", "discovery"]);
  expect(tabsOf({ name: "x", skills: [] })).toEqual(["about"]);
  const memory = { total: 0, facts: [] };
  const page = renderHtml({ name: "x", context: { documents: [] }, memory, discovery: [] });
  expect(page.match(/class="empty"/g)).toHaveLength(4);
});

test("code is set apart in a row of About", () => {
  const details = [{ label: "Run", value: "with `make`" }];
  expect(renderHtml({ name: "x", details })).toContain("with <code>make</code>");
});

test("private memory is counted", () => {
  expect(renderHtml({ name: "x", memory: { total: 12, facts: [] } })).toContain(
    "12 facts are not shown.",
  );
});

test("10,000 facts and a 1 MB document are all there", () => {
  const facts = Array.from({ length: 10_000 }, (_, index) => ({ text: `Fact ${index}` }));
  const markdown = `## Part\n\n${"Some words. ".repeat(85)}\n\n`.repeat(1000);
  const page = renderHtml({
    name: "x",
    memory: { total: facts.length, facts },
    context: { documents: [{ source: "AGENTS.md", markdown }] },
  });
  expect(page.match(/Fact \d+/g)).toEqual(facts.map(({ text }) => text));
  expect(page.match(/Some words/g)).toHaveLength(85_000);
});

test.each([
  ["accent", "red;}"],
  ["accent", "#12345"],
  ["theme", "sepia"],
  ["layout", "square"],
  ["expanded", "yes"],
])("the option %s refuses %s", (name, value) => {
  expect(() => renderHtml(fullCard, { [name]: value })).toThrow(`Invalid card option ${name}:`);
});

test("the option's accent beats the owner's, and an invalid owner's is plain ink", () => {
  expect(renderHtml({ name: "x", accent: "#123456" })).toContain("#123456");
  expect(renderHtml({ name: "x", accent: "#123456" }, { accent: "#abc" })).not.toContain("#123456");
  expect(renderHtml({ name: "x", accent: "red;}" })).toBe(renderHtml({ name: "x" }));
});

test("anchors are the outline's addresses, and are unique across documents", () => {
  const markdown = "# Top\n## Set up\n## Set up\n### 构建\n";
  const ids = idsOf(contextOf(markdown, markdown, markdown));
  expect(ids.slice(0, 5)).toEqual(["top", "set-up", "set-up-1", "构建", "a-b/AGENTS.md:top"]);
  expect(new Set(ids).size).toBe(12);
});

test("a link within a document stays within it", () => {
  expect(contextOf("", "[go](#b)\n## B")).toContain('<a href="#a-b/AGENTS.md:b">');
});

test("subsections fold inside their section", () => {
  const tags = contextOf("## A\n#### B\n### C\n## D\n# E").match(/<\/?details|<h3/g);
  expect(tags.join(" ").replaceAll("details", "d")).toBe("<d <d </d <d </d </d <d </d <h3");
});

test.each([
  ["<!-- secret\n\n## secret\n-->\nshown <!-- secret --> too", "shown  too", "secret"],
  ["<!-- never closed\n\nshown", "shown", "<!--"],
  ["<div><!-- secret -->shown</div>", "&lt;div&gt;shown", "secret"],
  ["Run it on <file>", "&lt;file&gt;", "<file>"],
  ["`<!-- code -->`", "&lt;!-- code --&gt;", "<!--"],
  ["![logo](https://example.com/a.png)", "[image: logo]", "a.png"],
  ["[a](javascript:alert(1))", "[a]", "href"],
  ["[a](data:image/png;base64,AA)", ">a</span>", "href"],
  ["[a](//example.com) [b](docs/b.md)", 'title="docs/b.md"', "href"],
  ["## One\n[a][r]\n## Two\n[r]: https://example.com", 'href="https://example.com"', "[r]"],
  ["## [Linked](https://example.com)", '<summary dir="auto">Linked</summary>', "href"],
  ["\ufeff---\r\nname: x\r\n---\r\n## A\r\n", "name: x", "<hr>"],
])("Markdown %j", (markdown, shown, absent) => {
  expect(contextOf(markdown)).toContain(shown);
  expect(contextOf(markdown)).not.toContain(absent);
});

test("any Markdown gives the outline's sections, and only our own tags", () => {
  const pieces = fc.constantFrom(
    ...[
      "\n",
      "\n\n",
      "\r\n",
      "\r",
      "# ",
      "## ",
      "### ",
      "a",
      "===",
      "---",
      "```",
      "> ",
      "- ",
      "    ",
    ],
    ...["<!--", "-->", "<script>", "<img src=x>", "<div>", "[", "![", "](", ")", '"', "|", "k: v"],
  );
  const documents = fc.array(pieces, { maxLength: 40, size: "max" }).map((list) => list.join(""));
  fc.assert(
    fc.property(documents, (start) => {
      const markdown = `${start}\n\n## Last\nend`;
      const markup = contextOf(markdown);
      expect(idsOf(markup)).toEqual(addressesOf(markdown));
      expect(markup).not.toMatch(/<(script|img|!--)/);
      expect(markup.split("<div").length).toBe(markup.split("</div").length);
      if (addressesOf(markdown).includes("last"))
        expect(markup).toContain('"last"><summary dir="auto">Last<');
    }),
    { seed: 1, numRuns: 500 },
  );
});

const samples = samplesFolder("agents-md");
if (samples) {
  const names = readdirSync(samples, { recursive: true }).filter((name) => name.endsWith(".md"));
  test.each(names)("%s has an anchor for every section", (name) => {
    const markdown = readFileSync(join(samples, name), "utf8");
    expect(idsOf(contextOf(markdown))).toEqual(addressesOf(markdown));
  });
}

test("shows a document with too much markup as it is written", () => {
  const markdown = `<b>${"*a* ".repeat(110_000)}`;
  const page = renderHtml({ name: "A", context: { documents: [{ source: "a.md", markdown }] } });
  expect(page.includes("<pre>&lt;b&gt;*a* *a*")).toBe(true);
});

test("what could not be read is not said to be empty", () => {
  const notices = ["The file is damaged."];
  const card = {
    name: "x",
    context: { documents: [], notices },
    memory: { total: 0, facts: [], notices },
  };
  expect(renderHtml(card) + renderMarkdown(card)).not.toMatch(
    /remembered yet|instructions are|0 facts/,
  );
});
