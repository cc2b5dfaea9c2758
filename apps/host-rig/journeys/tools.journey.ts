import { connect } from "@mcp-cards/core/testing";
import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { LAUNCHER } from "../src/machine.js";
import { toolNamed } from "../src/model/script.js";
import { person, succeeds, THREE } from "./person.js";

/** The parts of a schema without which a model cannot make a call. */
const shapeOf = ({ type, description, enum: choices, required = [], properties = {}, items }) => ({
  type,
  description,
  choices,
  required,
  properties: Object.fromEntries(
    Object.entries(properties).map(([name, one]) => [name, shapeOf(one)]),
  ),
  items: items && shapeOf(items),
});

async function served(machine, words) {
  const { client, close } = await connect({
    script: LAUNCHER,
    args: words.split(" "),
    env: machine.env,
  });
  const { tools } = await client.listTools();
  const instructions = client.getInstructions();
  await close();
  return { tools, instructions };
}

const cases = hosts.flatMap((host) => [
  { host, how: "as sibling entries", flags: "", entries: THREE.split(" ") },
  { host, how: "together", flags: " --together", entries: [THREE] },
]);

it.each(cases)(
  "$host.title: every tool arrives with its schema, $how",
  async ({ host, flags, entries }) => {
    const machine = await person(host);
    await succeeds(machine.cli("tides", `install ${THREE}${flags}`));
    const servers = await Promise.all(entries.map((names) => served(machine, `serve ${names}`)));
    const tools = servers.flatMap((server) => server.tools);
    expect(tools).toHaveLength(23);

    const { requests } = await succeeds(
      machine.converse(
        "tides",
        tools.map(({ name }) => [name]),
      ),
    );
    for (const { name, description, inputSchema } of tools) {
      const offered = toolNamed(requests.at(-1).tools, name);
      expect(offered?.description, name).toContain(description);
      expect(shapeOf(offered.schema), name).toMatchObject(shapeOf(inputSchema));
    }
    for (const { instructions } of servers) {
      // Codex spends three of its 250 characters on an ellipsis.
      const start = instructions.slice(0, 247).split("\n")[0];
      expect(requests[0].text.includes(start), start).toBe(true);
    }
  },
);
