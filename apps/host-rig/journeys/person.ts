import { expect, onTestFinished } from "vitest";
import { Machine } from "../src/machine.js";

export const THREE = "context-card rolecard agent-card";

export async function succeeds(running) {
  const exit = await running;
  expect(exit.status, exit.output).toBe(0);
  return exit;
}

export const git = (machine, folder, words) =>
  succeeds(
    machine.run(folder, "git", [
      "-c",
      "user.name=a",
      "-c",
      "user.email=a@example.com",
      ...words.split(" "),
    ]),
  );

/** Commits a project that the person trusts. */
export async function addProject(machine, folder, testCommand) {
  machine.write({
    [`${folder}/AGENTS.md`]: `# ${folder}\n\n## Tests\n\nRun ${testCommand}.\n`,
    [`${folder}/src/deep/main.js`]: "",
  });
  for (const words of ["init -q", "add .", "commit -qm First"]) await git(machine, folder, words);
  machine.trust(folder);
}

/** A machine with the project `tides` on it, whose data folders are not the usual ones. */
export async function person(host) {
  const machine = new Machine(host);
  onTestFinished(() => machine.remove());
  Object.assign(machine.env, {
    XDG_CONFIG_HOME: machine.path("settings"),
    XDG_DATA_HOME: machine.path("data"),
  });
  await addProject(machine, "tides", "zork");
  return machine;
}

/** What the model is given for each of `steps`. */
export async function resultsOf(machine, folder, steps) {
  const { results, output } = await succeeds(machine.converse(folder, steps));
  expect(results, output).toHaveLength(steps.length);
  return results;
}
