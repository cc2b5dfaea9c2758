import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { writeStarter } from "../src/identity/starter.js";
import { project } from "./server.js";

const python = '[project]\nname = "Kiln"\nversion = "2.1"\ndescription = "Fires pots."\n';
const KILN = "Kiln · v2.1 · MIT\nFires pots.";

it.each([
  ["pyproject.toml", `${python}license = "MIT"`, KILN],
  ["pyproject.toml", `${python}license = { text = "MIT" }`, KILN],
  ["pyproject.toml", `${python}classifiers = ["License :: OSI Approved :: MIT"]`, KILN],
  ["pyproject.toml", `${python.replace("project", "tool.poetry")}license = "MIT"`, KILN],
  [
    "Cargo.toml",
    '[package]\nname = "Kiln"\nversion.workspace = true\nlicense = "MIT"\ndescription = """\nFires\npots.\n"""\n[workspace.package]\nversion = "2.1"',
    KILN,
  ],
  ["go.mod", "module example.com/a/kiln/v2\n\ngo 1.22\n", "example.com/a/kiln/v2"],
])("reads identity from %s, case %#", async (source, text, introduction) => {
  const files = { [source]: text, "package.json": '{"name": "tools", "private": true}' };
  const { call } = await project(files);
  expect((await call("whoami")).text).toBe(introduction);
  expect(JSON.parse((await call("list_context_sources")).text).identity.source).toBe(source);

  const starter = readFileSync(await writeStarter(tempFolder(files), undefined), "utf8");
  expect(starter).toContain('  name: "kiln"');
  const started = await project({ "agent.fafa": starter });
  expect((await started.call("whoami")).text).toBe(introduction);
  expect(JSON.parse((await started.call("list_context_sources")).text).identity).toMatchObject({
    source: "agent.fafa",
    present: true,
  });
});
