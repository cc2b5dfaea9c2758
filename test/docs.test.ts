import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { outline } from "../packages/core/src/markdown/index.js";
import { run } from "./support/commands.js";
import { repository } from "./support/folders.js";

it("the tables of tools and variables match the built commands", async () => {
  const { status, stderr } = await run(join(repository, "scripts/reference.mjs"), ["--check"], {
    cwd: repository,
  });
  expect([status, stderr]).toEqual([0, ""]);
});

it("every link between pages leads to a file and a heading", () => {
  const inFolder = (folder) =>
    readdirSync(join(repository, folder)).map((name) => join(repository, folder, name));
  const readmes = [repository, ...inFolder("packages"), ...inFolder("apps")].map((folder) =>
    join(folder, "README.md"),
  );
  const pages = [...readmes, ...inFolder("docs")].filter(
    (path) => path.endsWith(".md") && existsSync(path),
  );
  const broken = pages.flatMap((page) => {
    const prose = readFileSync(page, "utf8").replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        const hasHeading = () =>
          outline(readFileSync(target, "utf8")).sections.some(({ address }) => address === anchor);
        return existsSync(target) && (!anchor || hasHeading()) ? [] : `${page}: ${link}`;
      },
    );
  });
  expect(broken).toEqual([]);
});
