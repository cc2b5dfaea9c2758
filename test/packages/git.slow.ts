import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { run } from "../support/commands.js";
import { repository, tempFolder } from "../support/folders.js";
import { mainJobs, sandbox } from "./main-jobs.js";
import { exec, npmInstall, prebuiltSqlite } from "./npm.js";

/** The working tree as a repository of one commit, so that uncommitted changes are tested too. */
async function snapshot() {
  const folder = tempFolder();
  const listed = await exec(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    repository,
  );
  for (const file of listed.split("\0").filter((one) => one && existsSync(join(repository, one)))) {
    cpSync(join(repository, file), join(folder, file));
  }
  const settings = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const words of [["init"], ["add", "."], ["commit", "-m", "Snapshot"]]) {
    await exec("git", [...settings, ...words], folder);
  }
  return folder;
}

it("an install from git gives a launcher from which every server runs", async () => {
  const folder = tempFolder({ "package.json": "{}" });
  await npmInstall(folder, [`git+${pathToFileURL(await snapshot())}`], await prebuiltSqlite());
  const launcher = join(folder, "node_modules/.bin/mcp-cards");
  for (const [name, job] of Object.entries(mainJobs)) await job([launcher, name]);

  const place = sandbox();
  await run(launcher, ["install", "context-card", "rolecard", "--host", "cursor"], place);
  expect((await run(launcher, ["doctor"], place)).stdout).toContain("2 of 2 passed");
});
