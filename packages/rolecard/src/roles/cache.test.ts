import { expect, test, vi } from "vitest";
import { ParseCache } from "./cache.js";

test("the same bytes are parsed once", () => {
  const cache = new ParseCache();
  const parse = vi.fn();
  for (const text of ["a", "a", "b"]) cache.get("path", Buffer.from(text), parse);
  expect(parse).toHaveBeenCalledTimes(2);
});

test.each([
  [1, 64],
  [2 ** 21, 8],
])("files of %i bytes fill it at %i", (size, entries) => {
  const cache = new ParseCache();
  const bytes = Buffer.alloc(size);
  for (let n = 0; n < 200; n++) cache.get(`${n}`, bytes, () => n);
  expect(cache.size).toBe(entries);
});
