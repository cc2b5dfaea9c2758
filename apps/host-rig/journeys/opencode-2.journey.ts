// OpenCode 2 calls tools from scripts, which the stand-in does not write. So this covers set-up alone.
import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { hosts } from "../src/hosts/index.js";
import { openCode, openCode2 } from "../src/hosts/opencode.js";
import { install } from "../src/programs.js";
import { person, succeeds } from "./person.js";

it.runIf(hosts.includes(openCode))(
  "OpenCode 2: entries go beside its own, and it starts them",
  async () => {
    install(openCode2.program);
    const machine = await person(openCode2);
    const file = "settings/opencode/opencode.json";
    await succeeds(machine.hostCommand("tides", "mcp", "add", "--global", "theirs", "--", "true"));
    const before = machine.read(file);

    await succeeds(machine.cli("tides", "install rolecard"));
    expect((await succeeds(machine.cli("tides", "install rolecard"))).stdout).toContain(
      "unchanged",
    );
    expect(JSON.parse(machine.read(file)).mcp).toEqual({
      servers: { theirs: expect.anything(), rolecard: expect.anything() },
    });
    await succeeds(machine.converse("tides", []));
    // rolecard makes its folders when it starts.
    expect(existsSync(machine.path("data/mcp-cards/rolecard/roles"))).toBe(true);

    await succeeds(machine.cli("tides", "uninstall rolecard"));
    expect(machine.read(file)).toBe(before);
  },
);
