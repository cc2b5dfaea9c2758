import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { applyChange, isSplit, readFafm, withHeader } from "./file.js";
import { parseFull } from "./full-parse.js";

const NAME = "project.fafm";
const now = new Date("2026-01-02T03:04:05Z");
const read = (text, previous?) => readFafm(Buffer.from(text), NAME, previous);
const outcome = (work) => {
  try {
    return work().facts;
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
};

// Items as people and other tools write them, at indentation 0.
const ITEMS = [
  '- text: "double \\"quoted\\" \\u00e9"\n  id: "a"',
  "- text: plain, with http://a#b\n  id: b",
  "- text: 'single ''quoted'''\n  id: 007\n  tags: [x, 'y z']",
  '- text: "as remembered"\n  id: "r"\n  type: "session"\n  priority: "standard"\n  source: "remember()"\n  verification_status: "unverified"\n  timestamp: "2026-01-01T00:00:00.000Z"\n  commit: "abc1234"\n  author: "A Dev"',
  "- bare string",
  '- "quoted bare" # why',
  "- text: wrapped over\n    two lines\n  verification_status: verified",
  "- id: block\n  text: |\n    line one\n    # not a comment\n\n    - not an item",
  "- text: >- # folded\n    folded\n    text\n  tags:\n    - one\n    - two\n  custom: {deep: [1, 2]}",
  "- text: flush tags\n  tags: # kinds\n  - one\n  expires_at: 2030-01-01",
  "-\n  text: dash alone\n  id: ~",
  "-   text: wide dash\n    id: wide",
  "- {text: flow map, id: flow}",
  '- text: "发布前先跑 🚀"\n  tags: ["中"]\n  verification_status:',
  "- |\n  bare block",
  "- text: no\n  id: a",
];
const GAPS = ["", "", "", "\n", "# left comment\n", "    # deep comment\n\n"];
const HEADS = [
  'version: "1.1"\nlast_etched: "2020-01-01T00:00:00Z"\n',
  "\ufeff# top\n---\nlast_etched: 2020-01-01T00:00:00.123456Z # when\nindex:\n- facts: none\n",
  "notes: |\n  facts:\n  - decoy\n",
  "",
];
const TAILS = ["", "  sessions: []\n", "  sessions:\n  - one\n# end\nafter: true\n"];

const blockFile = fc
  .record({
    head: fc.constantFrom(...HEADS),
    indent: fc.constantFrom(2, 4, 6),
    items: fc.array(fc.tuple(fc.constantFrom(...ITEMS), fc.constantFrom(...GAPS)), {
      maxLength: 6,
    }),
    tail: fc.constantFrom(...TAILS),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    finalLineEnd: fc.boolean(),
  })
  .map(({ head, indent, items, tail, lineEnd, finalLineEnd }) => {
    const list = items.map(
      ([item, gap]) => `${item.replace(/^(?=.)/gm, " ".repeat(indent))}\n${gap}`,
    );
    const text = `${head}memory:\n  facts: # all\n${list.join("")}${tail}`;
    return (finalLineEnd ? text : text.trimEnd()).replaceAll("\n", lineEnd);
  });
const otherFile = fc.constantFrom(
  "",
  "# only a comment",
  "---\n",
  "version: '1.0'\n",
  "memory:\n",
  "memory: {} # none\n",
  "memory: {custom: 1}\n",
  "memory:\n    entries:\n    - name: old\n",
  "memory:\n  facts: [] # none\n  custom: {}\n",
  "memory:\n  facts: null\n",
  "memory:\n  facts: [one, {text: two, id: a}, 'three',]\n",
  "memory:\n  facts: [\n    one, # first\n    two\n  ]\n",
  '{"version": "1.1", "memory": {"facts": [{"text": "json"}]}}',
  "{}",
  "  memory:\n    facts:\n    - indented root\n",
  "base: &base\n  type: user\nmemory:\n  facts:\n  - <<: *base\n    text: merged\n",
);
const anyFile = fc.oneof({ arbitrary: blockFile, weight: 3 }, { arbitrary: otherFile, weight: 1 });

const text = fc.oneof(
  fc.constantFrom("no", "007", "a: b", "one\n---\ntwo", " #", "null", "\u2028\x7f\0", "\ud800"),
  fc.string({ unit: "binary", maxLength: 8 }),
);
const step = fc.record({
  kind: fc.constantFrom("append", "replace", "remove"),
  at: fc.nat(),
  text,
  tags: fc.constantFrom([], ["t: 1", "u"]),
  expires: fc.constantFrom(undefined, "2031-01-01"),
});

function apply(file, { kind, at, text, tags, expires }) {
  const index = at % file.facts.length;
  const old = file.facts[index];
  const fact = {
    id: kind === "replace" && old ? old.id : `new-${at}`,
    text,
    ...(tags.length > 0 && { tags }),
    ...(expires && { expires }),
  };
  if (kind === "append" || !old) {
    return [
      applyChange(withHeader(file, NAME, "@t", now), NAME, { kind: "append", facts: [fact] }, now),
      [...file.facts, fact],
    ];
  }
  return [
    applyChange(file, NAME, { kind, index, old, fact }, now),
    file.facts.toSpliced(index, 1, ...(kind === "replace" ? [fact] : [])),
  ];
}

describe("against a full parse", () => {
  it("gives the same facts after any run of edits, and keeps the rest of the file", () => {
    fc.assert(
      fc.property(anyFile, fc.array(step, { minLength: 1, maxLength: 4 }), (source, steps) => {
        let file = read(source);
        expect(file.facts).toEqual(parseFull(source, NAME).facts);
        for (const one of steps) {
          const [next, expected] = apply(file, one);
          expect(parseFull(next.bytes.toString(), NAME).facts).toEqual(expected);
          expect(next.facts).toEqual(expected);
          file = next;
        }
        const result = file.bytes.toString();
        const rest = (of) => {
          const { last_etched: _stamp, memory, ...others } = parse(of) ?? {};
          const { facts: _facts, ...inMemory } = memory ?? {};
          return { ...others, ...inMemory };
        };
        expect(rest(result)).toMatchObject(rest(source));
        expect(parse(result).last_etched).toBe("2026-01-02T03:04:05Z");
        for (const comment of ["# left comment", "# top", "# when", "# all", "# end", "# none"]) {
          expect(result.split(comment)).toHaveLength(source.split(comment).length);
        }
        if (source.includes("\r\n")) expect(result).not.toMatch(/[^\r]\n/);
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 600) },
    );
  });

  it("gives the same facts or the same error after another program's edit, however careless", () => {
    const piece = fc.constantFrom(
      "",
      "\n",
      " ",
      "  ",
      "-",
      "- x\n",
      "\n    - y\n",
      '"',
      "'",
      "#",
      ": ",
      "\t",
      "&a ",
      "*a",
      "[",
      "|",
      "\n---\n",
      "é",
      "\r",
      "\n  k: v\n",
      "!!str ",
      "? ",
      "\\",
    );
    const edit = fc.tuple(fc.nat(), fc.nat(12), piece);
    fc.assert(
      fc.property(blockFile, fc.array(edit, { minLength: 1, maxLength: 2 }), (source, edits) => {
        let edited = source;
        for (const [at, length, inserted] of edits) {
          const from = at % (edited.length + 1);
          edited = (edited.slice(0, from) + inserted + edited.slice(from + length)).toWellFormed();
        }
        const expected = outcome(() => parseFull(edited, NAME));
        expect(outcome(() => read(edited))).toEqual(expected);
        expect(outcome(() => read(edited, read(source)))).toEqual(expected);
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 1500) },
    );
  });

  it("reads one-line values as the library does", () => {
    const value = fc.string({
      unit: fc.constantFrom(..."ab0 :#'\"[],\\-n\té\u00a0"),
      maxLength: 8,
    });
    fc.assert(
      fc.property(value, value, (written, tags) => {
        const source = `memory:\n  facts:\n  - text: ${written}\n    tags: ${tags}\n`;
        expect(outcome(() => read(source))).toEqual(outcome(() => parseFull(source, NAME)));
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 1500) },
    );
  });
});

it("parses again only the facts that changed", () => {
  const source = (texts) =>
    `last_etched: 2020-01-0${texts.length % 9}\nmemory:\n  facts:\n${texts.map((one) => `    - text: ${one}\n`).join("")}`;
  const texts = Array.from({ length: 500 }, (_, index) => `fact ${index}`);
  const before = read(source(texts));
  const after = read(
    source([...texts.with(3, "early").with(400, "late").toSpliced(200, 1), "new"]),
    before,
  );
  const known = new Set(before.facts);
  expect(isSplit(after)).toBe(true);
  expect(after.facts.filter((fact) => !known.has(fact)).map((fact) => fact.text)).toEqual([
    "early",
    "late",
    "new",
  ]);
});

it("changes only the fact and the timestamp", () => {
  const source = [
    "# ours",
    "last_etched: '2020-01-01T00:00:00.000Z'",
    "memory:",
    "  facts:",
    "  - text: old # check this",
    "    id: a",
    "    owner: web",
    "    verification_status: verified",
    "",
    "  # later",
    "  custom: {}",
    "",
  ].join("\n");
  const stamped = source.replace("2020-01-01T00:00:00.000Z", "2026-01-02T03:04:05Z");
  const file = read(source);
  const after = (change) => applyChange(file, NAME, change, now).bytes.toString();
  expect(
    after({ kind: "replace", index: 0, old: file.facts[0], fact: { id: "a", text: "new" } }),
  ).toBe(stamped.replace("old", '"new"').replace(": verified", ': "unverified"'));
  expect(after({ kind: "append", facts: [{ id: "b", text: "two" }] })).toBe(
    stamped.replace(
      "verified\n",
      'verified\n  - text: "two"\n    id: "b"\n    type: "session"\n    priority: "standard"\n    source: "remember()"\n    verification_status: "unverified"\n',
    ),
  );
  expect(after({ kind: "remove", index: 0 })).toBe(
    stamped.replace(/facts:[\s\S]*verified\n/, "facts: []\n"),
  );
});

it.each([
  [
    "memory:\n  facts:\n<<<<<<< HEAD\n  - a\n=======\n  - b\n>>>>>>> other\n",
    "line 3: a merge conflict",
  ],
  ['memory:\n  facts:\n  - a\n  - text: "half', "line 4: not valid YAML"],
  ["memory:\n  facts:\n  - a\n  - id: x\n", 'line 4: this fact has no "text"'],
  ["memory:\n  facts:\n  - text: a\n    text: b\n", "line 4: a key is repeated"],
  ["memory:\n  facts: none\n", 'line 2: "facts" must be a list'],
  ["memory:\nfacts:\n- a\n", '"facts" must be indented under "memory"'],
  ["Memory:\n  facts:\n  - a\n", 'must be spelt "memory"'],
  ["memory:\n  fact:\n  - a\n", 'must be spelt "facts"'],
  ["- a\n", "must be a map"],
  ["[".repeat(100_001), "over the limit of 100000"],
  [`memory:\n  facts:\n  - text: a${"\n".repeat(8e6)}`, "over the limit of 100000"],
  [`a: ${"- ? ".repeat(200_001)}`, "over the limit of 400000"],
  [`a: b\n${'c: "d" e\n'.repeat(1000)}`, "line 2: not valid YAML"],
  [`a: "${"\\q".repeat(400_001)}"`, "over the limit of 400000"],
  ["- &a b\n- *a\n".repeat(1001), "over the limit of 2000 anchors"],
  ["```yaml\nmemory: {}\n```\n", "line 1: not valid YAML (a Markdown code fence"],
  ["a:\u00a0b\nc: d\n", "line 1: not valid YAML (a no-break space"],
  ["memory:\n  facts:\n  - a\n---\nb: c\n", "a second document"],
  [`a: ${"[".repeat(20_000)}`, "line 1"],
  [
    `a: &a [x, x, x, x, x, x]\nb: &b [*a, *a, *a, *a, *a, *a]\nc: &c [*b, *b, *b, *b, *b, *b]\nd: [*c, *c, *c, *c, *c, *c]`,
    "aliases expand",
  ],
])("reports damage, case %#", (source, message) => {
  expect(() => read(source)).toThrow(message);
});

it.each([
  ["01T00:00:00Z", "01T00: "],
  ['"a"\n', '"a"\r'],
])("sees damage that replaces %j with %j", (good, bad) => {
  const source = 'last_etched: 2020-01-01T00:00:00Z\nmemory:\n  facts:\n  - text: "a"\n';
  expect(() => read(source.replace(good, bad), read(source))).toThrow("not valid YAML");
});

it("refuses an edit that would change another fact through an alias", () => {
  const file = read(
    "memory:\n  facts:\n  - {id: a, text: &shared same}\n  - {id: b, text: *shared}\n",
  );
  const change = { kind: "replace", index: 0, old: file.facts[0], fact: { id: "a", text: "new" } };
  expect(() => applyChange(file, NAME, change, now)).toThrow("cannot be made");
});
