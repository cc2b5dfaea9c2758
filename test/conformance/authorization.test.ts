import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { browserOf, consentAt, remoteHost } from "../../packages/relay/test/remote-host.js";
import { world } from "../../packages/relay/test/world.js";
import { freePort } from "../support/commands.js";
import { tempFolder } from "../support/folders.js";
import { node22Path } from "../support/programs.js";
import { suite } from "./official-suite.js";

// The suite's `auth/…` scenarios test clients. These two are all that it has for a server.
test.skipIf(!node22Path)(
  "the relay passes the official authorization server scenarios",
  async () => {
    const made = await world();
    const { client_id } = (await remoteHost([made.origin])).client;
    const flags = [
      "--url",
      made.origin,
      "--resource",
      `${made.origin}/mcp`,
      "--client-id",
      client_id,
    ];
    const args = [suite, "authorization", ...flags, "--port", String(await freePort())];
    const child = spawn(node22Path, args, { cwd: tempFolder() });
    onTestFinished(() => void child.kill());
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => {
        output += chunk;
      });
    const closed = once(child, "close");
    await vi.waitFor(() => expect(output).toContain("Waiting up to"), { timeout: 100_000 });
    const [url] = /\S+\/oauth\/authorize\S+/.exec(output);
    await fetch((await (await consentAt(await browserOf(made, made.ana), url)).answer()).onward);
    expect(await closed, output).toEqual([0, null]);
    expect(output).toMatch(/authorization-server-metadata-endpoint: 2 passed, 0 failed/);
    expect(output).toMatch(/authorization-code-grant: 1 passed, 0 failed/);
  },
);
