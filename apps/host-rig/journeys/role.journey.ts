import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { person, resultsOf, succeeds } from "./person.js";

it.each(hosts)("$title: a role set in one conversation is returned in the next", async (host) => {
  const machine = await person(host);
  await succeeds(machine.cli("tides", "install rolecard"));
  await resultsOf(machine, "tides", [
    ["role_save", { name: "pilot", content: "# Pilot\n\nSpeaks in tide tables." }],
    ["role_set_current", { name: "pilot" }],
  ]);
  const [block] = await resultsOf(machine, "tides", [["role_context_render", {}]]);
  expect(block).toContain("Speaks in tide tables.");
  // Where every other host finds it too, even if this one withholds the person's variables.
  expect(machine.read("data/mcp-cards/rolecard/roles/pilot.md")).toContain("# Pilot");
});
