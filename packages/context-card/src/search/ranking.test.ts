import fc from "fast-check";
import { expect, it } from "vitest";
import { parseQuery } from "./query.js";
import { matchWords, SearchIndex, termPrefixes, topMatches } from "./ranking.js";
import { relationsOf } from "./related-words.js";

const words = fc
  .array(fc.constantFrom("build", "builds", "cache", "test", "发布", "检查", "the"), {
    maxLength: 6,
  })
  .map((some) => some.join(" "));
const indexOfTexts = () => new SearchIndex<{ text: string }>(({ text }) => text);

it("finds the same items after the list changes as a new index does", () => {
  const change = fc.tuple(fc.nat(), fc.nat(3), fc.array(words, { maxLength: 8 }));
  fc.assert(
    fc.property(
      fc.array(change, { maxLength: 12 }),
      fc.constantFrom("build", "发布 cache"),
      (changes, query) => {
        const index = indexOfTexts();
        let items = [];
        for (const [at, removed, texts] of changes) {
          items = items.toSpliced(
            at % (items.length + 1),
            removed,
            ...texts.map((text) => ({ text })),
          );
          expect(index.search(items, query).positions.toSorted()).toEqual(
            indexOfTexts().search(items, query).positions.toSorted(),
          );
        }
      },
    ),
  );
});

it("scores the same from an index of only the query's terms", () => {
  const runs = `retry Retried MAX_RETRIES buildCache caching Redis db DBs v1.1.6 1.1 a@b.io C++ café
    cafe sign in login 发布 the`.split(/\s+/);
  const texts = fc.array(fc.constantFrom(...runs), { maxLength: 5 }).map((some) => some.join(" "));
  fc.assert(
    fc.property(fc.array(texts, { maxLength: 8 }), texts, (list, typed) => {
      const items = list.map((text) => ({ text }));
      const query = parseQuery(typed);
      const relations = relationsOf(query.terms);
      const [narrow, whole] = [() => termPrefixes(query, relations), undefined].map((wanted) => {
        const index = indexOfTexts();
        index.update(items, wanted);
        return matchWords(index, query, relations).scores;
      });
      expect(narrow).toEqual(whole);
    }),
    { numRuns: 300 },
  );
});

it("picks the same leaders as a full sort", () => {
  fc.assert(
    fc.property(
      fc.array(fc.nat(9), { minLength: 100, maxLength: 300 }),
      fc.integer({ min: 1, max: 4 }),
      (scores, count) => {
        const matches = { positions: [...scores.keys()], scores: Float64Array.from(scores) };
        expect(topMatches(matches, count)).toEqual(
          topMatches(matches, scores.length).slice(0, count),
        );
      },
    ),
  );
});

it("finds every form of a word, whichever came first, and the typed form leads", () => {
  for (const texts of [
    ["build", "builds", "building"],
    ["building", "builds", "build"],
  ]) {
    const items = texts.map((text) => ({ text }));
    for (const [position, query] of texts.entries()) {
      const ranked = topMatches(indexOfTexts().search(items, query), 5);
      expect([ranked[0], ranked.length]).toEqual([position, 3]);
    }
  }
});

it("ranks a rare word over a common one, and a short text over a long one", () => {
  const items = [
    "the cache of the build of the app",
    "the cache",
    "the app",
    "the build",
    "the end",
  ].map((text) => ({ text }));
  expect(topMatches(indexOfTexts().search(items, "cache end"), 3)).toEqual([4, 1, 0]);
});
