import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { repository } from "../../../../test/support/folders.js";
import { PAGES, readResults, withResults } from "./results.js";

const textOf = (page) => readFileSync(join(repository, page), "utf8");

it.for(PAGES)("the figures in %s are those of results.json", (page) => {
  expect(textOf(page)).toContain("<!-- results: ");
  expect(textOf(page)).toBe(withResults(textOf(page), readResults(repository)));
});

it("the manual shows every benchmark that has a result", () => {
  for (const name of Object.keys(readResults(repository)))
    expect(textOf("docs/performance.md")).toContain(`<!-- results: ${name} -->`);
});
