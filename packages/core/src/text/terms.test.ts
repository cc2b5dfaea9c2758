import fc from "fast-check";
import { expect, it, onTestFinished, vi } from "vitest";
import { indexTerms, queryTerms } from "./terms.js";

const finds = (query, text) => {
  const [wanted, held] = [queryTerms(query), new Set(indexTerms(text))];
  return wanted.length > 0 && wanted.every((term) => held.has(term));
};

it.each([
  ["JavaScript", "fix the javascript error"],
  ["oauth2", "move to OAuth2"],
  ["OAuth2", "move to oauth2"],
  ["iPhone15", "IPHONE15"],
  ["warning", "⚠️warning"],
  ["migration", "mi\u00adgra\u00adtion"],
  ["count", "count++"],
  ["🚀", "shipped🚀"],
  ["❤", "❤️"],
  ["ספר", "בית־ספר"],
])("finds %s in %s", (query, text) => expect(finds(query, text)).toBe(true));

it("keeps C, C++ and C# apart", () => {
  expect([finds("C", "C++ and C#"), finds("C++", "C")]).toEqual([false, false]);
});

it("gives a query the same terms in any case, and finds its words in any case", () => {
  const letters = fc.array(fc.constantFrom(..."abcéñßσжı12 -+#"), { maxLength: 90 });
  const inSomeCase = (chosen, capitals) =>
    chosen.map((letter, at) => (capitals[at] ? letter.toUpperCase() : letter)).join("");
  const capitals = fc.array(fc.boolean(), { minLength: 90, maxLength: 90 });
  fc.assert(
    fc.property(letters, capitals, capitals, (chosen, ofQuery, ofText) => {
      const [query, text] = [ofQuery, ofText].map((which) => `x${inSomeCase(chosen, which)}`);
      expect(queryTerms(query)).toEqual(queryTerms(text));
      expect(finds(query, text)).toBe(true);
    }),
  );
});

it.each(["\u0301\u0323", "\uff9e\u0323", "\u0f73\u0f71", "\u0e48\u0e38\u00ad"])(
  "never normalises a long run of marks, which takes quadratic time: %j",
  (marks) => {
    const normalize = vi.spyOn(String.prototype, "normalize");
    onTestFinished(() => normalize.mockRestore());
    const terms = indexTerms(`before a${marks.repeat(2000)} after`);
    expect([terms[0], terms.at(-1)]).toEqual(["before", "after"]);
    expect(normalize.mock.contexts.filter((text) => /[\p{M}\uff9e]{31}/u.test(text))).toEqual([]);
  },
);
