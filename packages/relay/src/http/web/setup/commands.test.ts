import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Name, newToken } from "@mcp-cards/mailbox-protocol";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tempFolder } from "../../../../../../test/support/folders.js";
import { findProgram, fishPath } from "../../../../../../test/support/programs.js";
import { hostEntry, setupCommand } from "./commands.js";

const [token, address] = [newToken("agent"), newToken("address")];
const program = ["node", "/my tools/it's; $HOME’s (x86)\\bin.js", "@scope/name", "-a.b", "*"];
const setupFor = (name) => ({
  origin: "http://[::1]:7183",
  token,
  program,
  contact: { name, address },
});
const names = [
  `O'Brien "Bob"; echo $HOME`,
  "$(echo a) `echo b` (echo c) {d,e} !! %PATH% & | > #",
  "\\' \\\" \\",
  "‘Ana’ “María” 李 😀",
  ...fc
    .sample(fc.string({ minLength: 1, maxLength: 30 }), 12)
    .flatMap((name) => Name.safeParse(name).data ?? []),
];

function expectSameArguments(shell, path, options, file) {
  const folder = tempFolder();
  // A stand-in that prints its arguments, one to a line.
  writeFileSync(join(folder, "claude"), `#!/bin/sh\nprintf '%s\\n' "$@" ---\n`, { mode: 0o755 });
  writeFileSync(
    join(folder, file),
    names.map((name) => setupCommand(shell, setupFor(name))).join("\n"),
  );
  const env = {
    ...process.env,
    PATH: folder + delimiter + process.env.PATH,
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  const output = execFileSync(path, [...options, file], { cwd: folder, env, encoding: "utf8" });
  const calls = output
    .split("\n---\n")
    .slice(0, -1)
    .map((call) =>
      call
        .split("\n")
        .map((word) =>
          word.startsWith("AGENT_CARD_DESTINOS=") ? JSON.parse(word.slice(20)) : word,
        ),
    );
  const settings = [
    "AGENT_CARD_URL=http://[::1]:7183",
    `AGENT_CARD_TOKEN=${token}`,
    "AGENT_CARD_ALLOW_HTTP=1",
  ];
  expect(calls).toEqual(
    names.map((name) => [
      ..."mcp add agent-card -s user".split(" "),
      ...[...settings, { [name]: address }].flatMap((setting) => ["--env", setting]),
      "--",
      ...program,
    ]),
  );
}

const bashPath = process.platform === "win32" ? undefined : findProgram(["bash"]);
it.skipIf(!bashPath)("passes every argument whole through bash", () =>
  expectSameArguments("bash", bashPath, [], "setup.sh"),
);
it.skipIf(!fishPath)("passes every argument whole through fish", () =>
  expectSameArguments("fish", fishPath, ["--no-config"], "setup.fish"),
);

const pwshPath = bashPath && findProgram(["pwsh"]);
if (pwshPath) {
  it("passes every argument whole through PowerShell", () =>
    expectSameArguments("powershell", pwshPath, ["-NoProfile", "-File"], "setup.ps1"));
}

it("leaves cmd nothing of a name to expand, and writes an entry that parses", () => {
  for (const name of names) {
    const [, json] = /"AGENT_CARD_DESTINOS=(\{[\w\\":]+\})"/.exec(
      setupCommand("cmd", setupFor(name)),
    );
    expect(JSON.parse(json.replaceAll('\\"', '"'))).toEqual({ [name]: address });
    const { env, args } = JSON.parse(hostEntry(program, setupFor(name))).mcpServers["agent-card"];
    expect([JSON.parse(env.AGENT_CARD_DESTINOS), args]).toEqual([
      { [name]: address },
      program.slice(1),
    ]);
  }
  expect(() => setupCommand("bash", { ...setupFor("a"), token: `${token}'` })).toThrow(
    "not a token",
  );
});
