import { cpSync, existsSync } from "node:fs";
import { folderState } from "@mcp-cards/core/testing";
import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { LAUNCHER } from "../src/machine.js";
import { toolNamed } from "../src/model/script.js";
import { addProject, git, person, resultsOf, succeeds } from "./person.js";

const TOOLS = { "context-card": "recall", rolecard: "role_list" };

/** The servers whose tools reach the model, once `doctor` is seen to name the same ones. */
async function loaded(machine, folder) {
  const { requests } = await machine.converse(
    folder,
    Object.values(TOOLS).map((tool) => [tool]),
  );
  const offered = requests.at(-1)?.tools ?? [];
  const checked = JSON.parse((await machine.cli(folder, "doctor --json")).stdout);
  const named = (has) => Object.keys(TOOLS).filter((server) => has(TOOLS[server]));
  const inHost = named((tool) => toolNamed(offered, tool));
  expect(
    named((tool) => checked.some(({ tools }) => tools?.includes(tool))),
    folder,
  ).toEqual(inHost);
  return inHost;
}

const BOTH = Object.keys(TOOLS);
const FROM_A_SUBFOLDER = { "gemini-cli": ["context-card"] };
const UNTRUSTED = { codex: ["context-card"], "gemini-cli": [] };

it.each(hosts)(
  "$title: doctor agrees about what loads, and uninstall leaves nothing",
  async (host) => {
    const machine = await person(host);
    await git(machine, ".", "init -q untrusted");
    await succeeds(machine.cli("tides", "install context-card"));
    for (const folder of ["tides", "untrusted"]) {
      await succeeds(machine.cli(folder, "install rolecard --scope project"));
    }
    expect(await loaded(machine, "tides")).toEqual(BOTH);
    expect(await loaded(machine, "tides/src")).toEqual(FROM_A_SUBFOLDER[host.id] ?? BOTH);
    expect(await loaded(machine, "untrusted")).toEqual(UNTRUSTED[host.id] ?? BOTH);

    await succeeds(machine.cli("tides", "uninstall context-card"));
    await succeeds(machine.cli("tides/src", "uninstall rolecard --scope project"));
    expect(await loaded(machine, "tides")).toEqual([]);
    expect((await git(machine, "tides", "status --short")).stdout).toBe("");

    // Now that the host has written its own settings, they come back byte for byte.
    const contents = () =>
      Object.fromEntries(Object.entries(folderState(machine.home)).filter(([, data]) => data));
    const before = contents();
    await succeeds(machine.cli("tides", "install context-card rolecard"));
    expect(contents()).not.toEqual(before);
    await succeeds(machine.cli("tides", "uninstall context-card rolecard"));
    expect(contents()).toEqual(before);
  },
);

const MOVED_BY = {
  "claude-code": "CLAUDE_CONFIG_DIR",
  codex: "CODEX_HOME",
  "gemini-cli": "GEMINI_CLI_HOME",
  opencode: "OPENCODE_CONFIG_DIR",
};

it.each(hosts)("$title: install follows the variable that moves its settings", async (host) => {
  const machine = await person(host);
  machine.env[MOVED_BY[host.id]] = machine.path("moved");
  if (host.id === "gemini-cli") {
    cpSync(machine.path(".gemini"), machine.path("moved/.gemini"), { recursive: true });
  }
  await succeeds(machine.cli("tides", "install rolecard"));
  expect(await loaded(machine, "tides")).toEqual(["rolecard"]);
});

it.each(hosts)("$title: a committed entry works in a teammate's clone", async (host) => {
  const [first, teammate] = [await person(host), await person(host)];
  await succeeds(first.cli("tides", "install context-card --scope project"));
  for (const words of ["add .", "commit -qm Share"]) await git(first, "tides", words);
  await git(teammate, ".", `clone -q ${first.path("tides")} work/clone`);
  teammate.trust("work/clone");
  await succeeds(teammate.run(".", process.execPath, [LAUNCHER, "link"]));

  await resultsOf(teammate, "work/clone", [["remember", { text: "The clone saw a crab." }]]);
  expect(teammate.read("work/clone/project.fafm")).toContain("The clone saw a crab.");
  expect(existsSync(first.path("tides/project.fafm"))).toBe(false);
});

it.each(hosts.filter(({ id }) => id === "claude-code"))(
  "$title: a local entry is for one project and its worktrees",
  async (host) => {
    const machine = await person(host);
    await addProject(machine, "other", "plugh");
    await git(machine, "tides", "worktree add -q ../linked");
    await succeeds(machine.cli("tides/src", "install rolecard --scope local"));
    expect(await loaded(machine, "linked")).toEqual(["rolecard"]);
    expect(await loaded(machine, "other")).toEqual([]);
    expect((await machine.hostCommand("tides", "mcp", "get", "rolecard")).stdout).toMatch(
      /Scope: Local/,
    );
  },
);
