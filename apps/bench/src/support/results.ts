// results.json holds the latest run of each benchmark, and the manual's figures come from it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Gap, type Row, TABLE_HEAD, tableRow } from "./report.js";

interface Result {
  machine: string;
  rows: (Row | Gap)[];
}
type Results = Record<string, Result>;

const RESULTS_FILE = "apps/bench/results.json";
export const PAGES = ["README.md", "docs/performance.md"];
const BLOCK = /(<!-- results: (\w+) -->\n)[\s\S]*?(<!-- end -->)/g;

/** The rows that the README repeats, by benchmark and by how their line begins. Losses stay in. */
const HEADLINES: [benchmark: string, start: RegExp][] = [
  ["launch", /^\| Launch to tool list, context-card/],
  ["memory", /^\| Launch and first/],
  ["memory", /^\| `recall` by query, 10,000/],
  ["memory", /^\| `remember`, synced to disk, 10,000/],
  ["sends", /^\| Durable sends.*ntfy/],
];

export const readResults = (repository: string): Results =>
  JSON.parse(readFileSync(join(repository, RESULTS_FILE), "utf8"));

function linesOf(results: Results, name: string, start = /^/): string[] {
  const lines = results[name]?.rows.map(tableRow).filter((line) => start.test(line));
  if (!lines?.length)
    throw new Error(`${RESULTS_FILE} has no row of ${name} that matches ${start}.`);
  return lines;
}

function blockFor(results: Results, name: string): string {
  if (name === "machine")
    return `Measured with ${[...new Set(Object.values(results).map(({ machine }) => machine))].join("; and ")}.`;
  const lines =
    name === "headlines"
      ? HEADLINES.flatMap(([benchmark, start]) => linesOf(results, benchmark, start))
      : linesOf(results, name);
  return [TABLE_HEAD, ...lines].join("\n");
}

export const withResults = (page: string, results: Results): string =>
  page.replace(
    BLOCK,
    (_block, start: string, name: string, end: string) =>
      `${start}\n${blockFor(results, name)}\n\n${end}`,
  );

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === "number" ? Number(value.toPrecision(6)) : value;

export function saveResult(repository: string, name: string, result: Result): void {
  const json = JSON.stringify({ ...readResults(repository), [name]: result }, rounded, 2);
  writeFileSync(join(repository, RESULTS_FILE), `${json}\n`);
  for (const page of PAGES.map((path) => join(repository, path)))
    writeFileSync(page, withResults(readFileSync(page, "utf8"), JSON.parse(json)));
}
