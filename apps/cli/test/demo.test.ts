import { existsSync } from "node:fs";
import { folderState } from "@mcp-cards/core/testing";
import { expect, it } from "vitest";
import { cli, machine } from "./machine.js";

it("shows every server at work, and leaves nothing behind", async () => {
  const { home } = machine();
  const before = folderState(home);
  const { status, stdout, stderr } = await cli("demo");
  expect([status, stderr]).toEqual([0, ""]);
  for (const scene of [
    /> read_agents_md.*\n {2}## Testing/,
    /> recall.*\n(?:.*\n){2} {2}Forecasts are stored in UTC/,
    /> whoami\n {2}tidewatch/,
    /ai-catalog\.json\n {2}http.*server-card/,
    /> role_context_render\n.*\n {2}# Harbour pilot/,
    /> ben: inbox.*From: "ana@127\.0\.0\.1:\d+" \(on another relay/s,
    /> ana: read_card.*From: "ben@127.*Lowest astronomical tide/s,
    /> conformance check.*passed/is,
  ]) {
    expect(stdout).toMatch(scene);
  }
  expect(existsSync(/project in (.*)/.exec(stdout)[1])).toBe(false);
  expect(folderState(home)).toEqual(before);
});
