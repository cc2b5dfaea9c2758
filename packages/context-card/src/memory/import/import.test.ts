import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempFolder } from "../../../../../test/support/folders.js";
import { bulletEntries } from "./bullets.js";
import { planImport } from "./import.js";

const plan = (content, existing = []) =>
  planImport([join(tempFolder({ file: content }), "file")], existing, []);
const summary = ({ facts }) => facts.map(({ text, tags }) => [text, ...tags]);

it("reads bullets with what is nested under them, and nothing else", () => {
  const markdown = [
    "---\ntags:\n  - front\n---\n# Notes\nProse.\n\n- One\nwrapped\n\n## Build",
    "* [x] Two:\n  - nested\n\n  ```\n  - code\n  ```\n1. Three\n\nMore prose.\n\n* * *\n```\n- fenced\n```\n<!--\n- hidden\n-->",
  ].join("\n");
  expect(summary(plan(markdown))).toEqual([
    ["One\nwrapped"],
    ["[x] Two:\n- nested\n\n```\n- code\n```", "Build"],
    ["Three", "Build"],
  ]);
});

it("reads any flat list back, whatever its marks and line ends", () => {
  const texts = fc.array(fc.stringMatching(/^[a-z][a-z :#]{0,9}[a-z]$/), { minLength: 1 });
  fc.assert(
    fc.property(
      texts,
      fc.constantFrom("- ", "* ", "1. ", "  + "),
      fc.constantFrom("\n", "\r\n", "\n\n"),
      (all, mark, end) => {
        expect(
          bulletEntries(all.map((text) => mark + text).join(end)).map(({ text }) => text),
        ).toEqual(all);
      },
    ),
  );
});

it("reads a knowledge graph", () => {
  const lines = [
    { type: "entity", name: "api", entityType: "service", observations: ["runs on 8080"] },
    { type: "entity", name: "db", entityType: "store", observations: [] },
    { type: "relation", from: "api", to: "db", relationType: "reads" },
  ].map((record) => JSON.stringify(record));
  expect(summary(plan(`\ufeff${lines.join("\r\n")}\r\n`))).toEqual([
    ["api: runs on 8080", "api", "service"],
    ["db (store)", "db", "store"],
    ["api reads db", "api", "db"],
  ]);
  expect(() => plan(`${lines[0]}\n{"type": "ent`)).toThrow("line 2");
});

it("leaves out what is known or secret, and refuses a file with nothing in it", () => {
  const result = plan("- old\n- new\n## B\n- new\n- password: hunter2hunter2", [
    { id: "a", text: "old" },
  ]);
  expect(result).toMatchObject({
    facts: [{ text: "new", tags: ["B"] }],
    known: 1,
    refused: ["line 5 looks like it holds a password or token."],
  });
  expect(() => plan("Just prose.")).toThrow("holds no facts");
});
