import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tempFolder } from "./support/folders.js";

const script = fileURLToPath(new URL("../scripts/check-imports.mjs", import.meta.url));
const query = 'db.selectFrom("cards");';

const check = (files) =>
  spawnSync(process.execPath, [script], { cwd: tempFolder(files), encoding: "utf8" });

const sound = {
  "apps/one/src/a/a.ts": 'import "../b/b.js"; import "./other.js";',
  "apps/one/src/b/b.ts": "",
  "apps/one/src/b/b.test.ts": 'import "../a/a.js";',
  "packages/relay/src/mail/repository.ts": query,
  "packages/relay/src/peers/repository/keys.ts": query,
};

test("imports that go one way pass", () => {
  expect(check(sound)).toMatchObject({ status: 0, stderr: "" });
});

test("each cycle through a folder is named, with the imports that make it", () => {
  const { status, stderr } = check({
    ...sound,
    "apps/one/src/b/types.ts": 'import type { A } from "../a/a.js";',
    "apps/two/src/deep/x/x.ts": 'const tick = /`/; await import("../y/y.js");',
    "apps/two/src/deep/y/y.ts": 'export * from "../file.js";',
    "apps/two/src/deep/file.ts": 'type X = typeof import("./x/x.js");',
    "packages/relay/src/mail/send.ts": query,
  });
  expect(status).toBe(1);
  expect(stderr.replaceAll("\\", "/")).toMatchInlineSnapshot(`
    "packages/relay/src/mail/send.ts: SQL belongs in storage/, or in a folder's repository.ts or repository/
    apps/one/src/a is in an import cycle:
      apps/one/src/a/a.ts imports ../b/b.js
      apps/one/src/b/types.ts imports ../a/a.js
    apps/two/src/deep/x is in an import cycle:
      apps/two/src/deep/x/x.ts imports ../y/y.js
      apps/two/src/deep/y/y.ts imports ../file.js
      apps/two/src/deep/file.ts imports ./x/x.js
    "
  `);
});
