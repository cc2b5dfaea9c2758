import fc from "fast-check";
import { expect, it } from "vitest";
import { applyChange, readFafm, withHeader } from "../fafm/file.js";
import { mergeMemory } from "./merge.js";

const read = (bytes) => readFafm(Buffer.from(bytes), "f");
const textsOf = (bytes) => Object.fromEntries(read(bytes).facts.map(({ id, text }) => [id, text]));

/** The file after setting each id to its text, or forgetting it for null. */
function edited(bytes, edits, year) {
  const now = new Date(`${year}-01-01`);
  let file = read(bytes);
  for (const [id, text] of Object.entries(edits)) {
    const index = file.facts.findIndex((fact) => fact.id === id);
    const fact = { id, text };
    if (index >= 0)
      file = applyChange(
        file,
        "f",
        { kind: text === null ? "remove" : "replace", index, old: file.facts[index], fact },
        now,
      );
    else if (text !== null)
      file = applyChange(
        withHeader(file, "f", `@${year}`, now),
        "f",
        { kind: "append", facts: [fact] },
        now,
      );
  }
  return file.bytes;
}

const handWritten =
  "# ours\nlast_etched: '2020-01-01T00:00:00Z'\nmemory:\n  facts:\n  - text: one\n    id: a\n\n  # about b\n  - text: two\n    id: b\n    owner: web\n  custom: {}\n";
const bases = [
  "",
  "last_etched: 2020-01-01T00:00:00Z\nmemory:\n  facts: []\n",
  handWritten,
  handWritten.replaceAll("\n", "\r\n"),
];

it("merges any edits to different facts without a conflict", () => {
  const edits = (ids) =>
    fc.dictionary(fc.constantFrom(...ids), fc.constantFrom("x", "y: z\nw", null), { minKeys: 1 });
  fc.assert(
    fc.property(
      fc.constantFrom(...bases),
      edits(["a", "c", "d"]),
      edits(["b", "e"]),
      (source, ours, theirs) => {
        const base = Buffer.from(source);
        const { bytes, conflicts } = mergeMemory(
          base,
          edited(base, ours, 2021),
          edited(base, theirs, 2022),
        );
        expect(conflicts).toBe(0);
        expect(textsOf(bytes)).toEqual(textsOf(edited(base, { ...ours, ...theirs }, 2022)));
        if (source.includes("\r")) expect(bytes.toString()).not.toMatch(/[^\r]\n/);
      },
    ),
    { numRuns: 150 },
  );
});

it("keeps comments, unknown fields and header edits, and takes the later timestamp", () => {
  const base = Buffer.from(handWritten);
  const theirs = edited(handWritten.replace("custom: {}", "custom: { a: 1 }"), { d: "four" }, 2022);
  const { bytes } = mergeMemory(base, edited(base, { c: "three" }, 2021), theirs);
  expect(bytes.toString()).toBe(
    edited(
      handWritten.replace("custom: {}", "custom: { a: 1 }"),
      { c: "three", d: "four" },
      2022,
    ).toString(),
  );
});

it.each([
  [{ a: "mine" }, { a: "yours" }],
  [{ a: "mine" }, { a: null, z: "yours" }],
  [{ n: "mine" }, { n: "yours" }],
])("marks %j against %j as a conflict, losing neither", (ours, theirs) => {
  const base = Buffer.from(handWritten);
  const { bytes, conflicts } = mergeMemory(
    base,
    edited(base, ours, 2021),
    edited(base, theirs, 2022),
  );
  expect(conflicts).toBe(1);
  expect(bytes.toString()).toMatch(/<<<<<<< ours[\s\S]*mine[\s\S]*=======[\s\S]*yours/);
});

it("keeps one copy of a fact that both sides added", () => {
  const base = Buffer.from(handWritten);
  const { bytes } = mergeMemory(
    base,
    edited(base, { n: "same" }, 2021),
    edited(base, { n: "same" }, 2022),
  );
  expect(read(bytes).facts.map(({ id }) => id)).toEqual(["a", "b", "n"]);
});

it("unites a fact that both sides remembered with other tags and expiries", () => {
  const base = Buffer.from(handWritten);
  const [ours, theirs] = [{ tags: ["build"], expires: "2030-01-01" }, { tags: ["tools"] }].map(
    (extra) =>
      applyChange(
        read(base),
        "f",
        { kind: "append", facts: [{ id: "n", text: "same", ...extra }] },
        new Date(),
      ).bytes,
  );
  expect(read(mergeMemory(base, ours, theirs).bytes).facts[2]).toEqual({
    id: "n",
    text: "same",
    tags: ["build", "tools"],
  });
});
