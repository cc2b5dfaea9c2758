import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import manifest from "../package.json" with { type: "json" };

const sections = readFileSync(new URL("../README.md", import.meta.url), "utf8").split(/^## /m);
const entries = Object.keys(manifest.exports)
  .filter((path) => !/^\.\/(?:internal|package\.json)/.test(path))
  .map((path) => path.slice(1));

it.each(entries)("the README names exactly what @mcp-cards/core%s exports", async (entry) => {
  const section = sections.find((text) => text.startsWith(`\`@mcp-cards/core${entry}\``)) ?? "";
  const firstCells = section.match(/^\|[^|]+/gm) ?? [];
  const named = firstCells.flatMap((cell) => cell.match(/(?<=`)\w+(?=`)/g) ?? []);
  const exported = await import(/* @vite-ignore */ `../src${entry}/index.ts`);
  expect(named.sort()).toEqual(Object.keys(exported).sort());
});
