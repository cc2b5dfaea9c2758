import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../../../test/support/folders.js";

/** The text of a built file, and of all the files beside it that it imports at once. */
function loadedBy(file) {
  const source = readFileSync(file, "utf8");
  const imports = [...source.matchAll(/(?:from|import) "(\.[^"]+)"/g)];
  return source + imports.map(([, path]) => loadedBy(join(dirname(file), path))).join("");
}

test.each(['from "markdown-it"', "@mcp-cards/core/markdown", ".monogram{"])(
  "the tooling entry leaves %s to the main one",
  (part) => {
    const dist = join(repository, "packages/card-renderer/dist");
    expect(loadedBy(join(dist, "index.js"))).toContain(part);
    expect(loadedBy(join(dist, "tooling/index.js"))).not.toContain(part);
  },
);
