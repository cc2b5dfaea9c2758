import fc from "fast-check";
import { expect, test } from "vitest";
import { clip, monogramOf, omittedFactsNote, oneLinerOf } from "./wording.js";

const words = (count) => Array(count).fill("word").join(" ");

test.each([
  ["text that fits", "One. Two.", "One. Two."],
  ["folded text", " One\r\n  two ", "One two"],
  ["a first sentence", `Runs v1.2 fast! ${words(40)}`, "Runs v1.2 fast!"],
  ["a clause", `${words(10)} — ${words(40)}`, words(10)],
  ["a clause after a colon", `${words(10)}: ${words(40)}`, words(10)],
  ["a clause that is too short", `Tool: ${words(40)}`, `Tool: ${words(26)}…`],
  ["no break", words(40), `${words(28)}…`],
  ["a Chinese sentence", `你好。${"字".repeat(200)}`, "你好。"],
  ["Chinese with one early space", `MCP ${"字".repeat(200)}`, `MCP ${"字".repeat(135)}…`],
])("the one-liner of %s", (_, description, expected) => {
  expect(oneLinerOf({ name: "x", description })).toBe(expected);
});

test("a given one-liner wins", () => {
  expect(oneLinerOf({ name: "x", oneLiner: "Mine", description: "Other" })).toBe("Mine");
});

test("clipping keeps to its limit and splits no character", () => {
  const texts = fc.string({ unit: "grapheme", maxLength: 80, size: "max" });
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 60 }), (text, max) => {
      const clipped = clip(text, max);
      expect(clipped.length).toBeLessThanOrEqual(max);
      expect(clipped.isWellFormed()).toBe(true);
    }),
    { seed: 1 },
  );
});

test.each([
  ["mcp-cards", "MC"],
  ["@scope/tiny", "T"],
  ["Ada's Engine", "AE"],
  ["élan vital", "ÉV"],
  ["星图 助手", "星"],
  ["🚀", "·"],
])("the monogram of %s is %s", (name, expected) => {
  expect(monogramOf(name)).toBe(expected);
});

test.each([
  [0, 0, "Nothing is remembered yet."],
  [0, 1, "1 fact is not shown."],
  [5, 10_000, "9,995 more facts are not shown."],
  [3, 3, undefined],
])("%i facts shown out of %i", (shown, total, expected) => {
  expect(omittedFactsNote(shown, total)).toBe(expected);
});
