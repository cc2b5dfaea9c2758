// What our commands write into other programs' settings must outlast the Node that wrote it.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { binOf } from "./support/commands.js";
import { repository, tempFolder } from "./support/folders.js";

it.skipIf(process.platform === "win32")(
  "DSH's block, git's merge driver and the entry of `start` work after an upgrade of Node",
  () => {
    const home = tempFolder({ "project/AGENTS.md": "# A project\n" });
    const cwd = join(home, "project");
    const node = join(home, "versions/v22.1.0/bin/node");
    mkdirSync(dirname(node), { recursive: true });
    cpSync(process.execPath, node);
    const env = {
      ...process.env,
      // Some builds load libraries from beside their own folder.
      LD_LIBRARY_PATH: join(process.execPath, "../../lib"),
      DSH_HOME: join(home, "dsh"),
    };
    const output = (command, ...args) =>
      execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

    output(node, binOf("rolecard"), "install-dsh", "--global");
    const block = readFileSync(join(home, "dsh/cordis.patch.yml"), "utf8");
    output("git", "init");
    output(node, binOf("context-card"), "memory", "setup-git");
    const driver = output("git", "config", "merge.context-card.driver");
    const started = output(node, join(repository, "scripts/start.mjs"));

    renameSync(join(home, "versions/v22.1.0"), join(home, "versions/v22.2.0"));
    const commands = [
      /command: '(.*)'/.exec(block)[1],
      /then '?(.*?)'? /.exec(driver)[1],
      /"command": "(.*)"/.exec(started)[1],
    ];
    for (const command of commands)
      expect(output(command, "--version").trim()).toBe(process.version);
  },
);
