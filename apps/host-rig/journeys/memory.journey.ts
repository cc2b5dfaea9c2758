import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { addProject, git, person, resultsOf, succeeds, THREE } from "./person.js";

const readTests = ["read_agents_md", { section: "Tests" }];
const recall = [
  ["recall", {}],
  ["recall", { scope: "personal" }],
];

it.each(hosts)(
  "$title: a project's instructions and memory reach its folders, and no other",
  async (host) => {
    const machine = await person(host);
    await addProject(machine, "other", "plugh");
    await git(machine, "tides", "worktree add -q ../linked");
    machine.trust("linked");
    await succeeds(machine.cli("tides", `install ${THREE}`));

    /** Recalls what earlier conversations left, then leaves a fact of each kind. */
    async function visit(folder, word) {
      const [section, project, personal] = await resultsOf(machine, folder, [
        readTests,
        ...recall,
        ["remember", { text: `The team saw a ${word}.` }],
        ["remember", { text: `I like the ${word}.`, scope: "personal" }],
      ]);
      expect(section).toContain("Run zork.");
      const found = (pattern) => [...new Set(`${project}\n${personal}`.match(pattern))].sort();
      return { team: found(/(?<=The team saw a )\w+/g), own: found(/(?<=I like the )\w+/g) };
    }

    expect(await visit("tides/src/deep", "crab")).toEqual({ team: [], own: [] });
    expect(await visit("tides", "heron")).toEqual({ team: ["crab"], own: ["crab"] });
    // A worktree has its own checkout of the team's file, and shares the person's.
    expect(await visit("linked/src", "seal")).toEqual({ team: [], own: ["crab", "heron"] });
    const own = ["crab", "heron", "seal"];
    expect(await visit("linked", "tern")).toEqual({ team: ["seal"], own });
    expect(await visit("tides/src", "whelk")).toEqual({
      team: ["crab", "heron"],
      own: [...own, "tern"],
    });
    expect((await git(machine, "tides", "status --short")).stdout).toBe("?? project.fafm\n");

    const { requests, results } = await succeeds(machine.converse("other", [readTests, ...recall]));
    expect(results).toEqual([
      expect.stringContaining("Run plugh."),
      expect.any(String),
      expect.any(String),
    ]);
    expect(requests.at(-1).text).not.toMatch(/zork|The team saw|I like the/);
  },
);
