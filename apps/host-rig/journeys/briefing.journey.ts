import { connect } from "@mcp-cards/core/testing";
import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { openCode, openCode2 } from "../src/hosts/opencode.js";
import { LAUNCHER } from "../src/machine.js";
import { install } from "../src/programs.js";
import { person, succeeds, THREE } from "./person.js";
import { mailboxWithCard, ORDER } from "./relay.js";

const PINNED = "We deploy from main only.";
const BURIED = "Invoices are rounded half to even.";
const ROLE = "Speaks in tide tables.";
const COUNT = "inbox has 1 unread card";
// Stands for the person's approval of the hook, which only Codex asks for.
const approved = ({ id }) => (id === "codex" ? ["--dangerously-bypass-hook-trust"] : []);

/** A person with a role, a card, and more facts than a briefing holds. */
async function settled(host, flags = "") {
  install(host.program);
  const machine = await person(host);
  await mailboxWithCard(machine);
  const { call, close } = await connect({
    script: LAUNCHER,
    args: ["serve", "context-card", "rolecard"],
    cwd: machine.path("tides"),
    env: machine.env,
  });
  await call("remember", { text: BURIED });
  await call("remember", { text: PINNED, pinned: true });
  for (let at = 0; at < 20; at++) {
    await call("remember", {
      id: `buoy-${at}`,
      text: `Buoy ${at} is painted and moored by the harbour crew each spring.`,
    });
  }
  await call("role_save", { name: "pilot", content: `# Pilot\n\n${ROLE}` });
  await call("role_set_current", { name: "pilot" });
  await close();
  await succeeds(machine.cli("tides", `install ${THREE}${flags}`));
  return machine;
}

const timesIn = ({ text }, ...parts) => parts.map((part) => text.split(part).length - 1);
const withOpenCode2 = hosts.includes(openCode) ? [...hosts, openCode2] : hosts;
const cases = withOpenCode2.flatMap((host) => [
  { host, flags: "", folder: "tides/src" },
  { host, flags: " --together --scope project", folder: "tides" },
]);

it.each(cases)(
  "$host.title: the first request has the briefing, and a fact if the prompt bears on one ($flags)",
  async ({ host, flags, folder }) => {
    const machine = await settled(host, flags);
    const firstRequest = async (prompt) =>
      (await succeeds(machine.converse(folder, [], prompt, approved(host)))).requests[0];
    const all = [PINNED, ROLE, COUNT, ORDER, BURIED];
    expect(timesIn(await firstRequest("Good morning."), ...all)).toEqual([1, 1, 1, 0, 0]);
    expect(timesIn(await firstRequest("How are invoices rounded?"), ...all)).toEqual([
      1, 1, 1, 0, 1,
    ]);

    machine.write({ "tides/project.fafm": "facts: [" });
    expect(timesIn(await firstRequest("How are invoices rounded?"), ...all)).toEqual([
      0, 1, 1, 0, 0,
    ]);
  },
);

const afterCompaction = {
  async "claude-code"(machine) {
    await succeeds(machine.converse("tides", []));
    await succeeds(machine.converse("tides", [], "/compact", ["--continue"]));
    const { requests } = await succeeds(machine.converse("tides", [], "Again.", ["--continue"]));
    expect(requests[0].text).toContain("continued from a previous conversation");
    return requests[0].text;
  },
  async "gemini-cli"(machine) {
    await succeeds(machine.converse("tides", [], "Flotsam. ".repeat(3000)));
    const settings = JSON.parse(machine.read(".gemini/settings.json"));
    settings.model = { compressionThreshold: 0.001 };
    machine.write({ ".gemini/settings.json": JSON.stringify(settings) });
    const resumed = machine.converse("tides", [], "Again.", ["--resume", "latest"]);
    const { requests } = await succeeds(resumed);
    // The stand-in's words, as the summary, have taken the first prompt's place.
    expect(timesIn(requests.at(-1), "Flotsam", "The script has ended.")).toEqual([0, 1]);
    return requests.at(-1).text;
  },
  async codex(machine) {
    const flags = [...approved(machine.host), "-c", "model_auto_compact_token_limit=40000"];
    const { requests, output } = await succeeds(
      machine.converse("tides", [["role_list"]], "Go on.", flags),
    );
    expect(output).toMatch(/compacted/i);
    return requests.at(-1).text;
  },
};
const inSystemPrompt = async (machine) =>
  (await succeeds(machine.converse("tides", []))).requests[0].system;

it.each(hosts)(
  "$title: the briefing returns after compaction, or is where compaction keeps it",
  async (host) => {
    const text = await (afterCompaction[host.id] ?? inSystemPrompt)(await settled(host));
    expect([PINNED, ROLE, COUNT].filter((part) => !text.includes(part))).toEqual([]);
  },
);
