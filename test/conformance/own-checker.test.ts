import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { checkCommand, checkUrl, formatReport } from "../../packages/conformance/src/index.js";
import { publicPackages } from "../../scripts/public-packages.mjs";
import { freePort } from "../support/commands.js";
import { repository } from "../support/folders.js";
import { servers } from "./servers.js";

test("every package with a command has a row in servers.ts", () => {
  const withCommands = publicPackages()
    .filter(({ manifest }) => manifest.bin)
    .map(({ folder }) => relative(repository, folder).replaceAll("\\", "/"));
  const withRows = Object.keys(servers).filter(
    (folder) => servers[folder].stdio || servers[folder].http,
  );
  expect(withRows.sort()).toEqual(withCommands.sort());
});

const rows = Object.entries(servers).flatMap(([folder, server]) =>
  ["stdio", "http"]
    .filter((transport) => server[transport])
    .map((transport) => [folder, transport, server]),
);

test.each(rows)("%s passes our checker on %s", async (folder, transport, server) => {
  const accept = Object.keys(server.accepted?.[transport] ?? {});
  const options = { strict: true, accept, calls: server.calls, timeoutMs: 60_000 };
  const { url, headers, args = [], ...launch } = await server[transport]();
  // A host passes its own environment on, with whatever PORT that holds.
  launch.env = { ...launch.env, PORT: String(await freePort()) };
  const script = join(repository, folder, "dist/bin.js");
  const report = await (url
    ? checkUrl(url, { ...options, headers, followLinks: false })
    : checkCommand({ command: process.execPath, args: [script, ...args], ...launch }, options));
  expect(report.summary.outcome, formatReport(report)).toBe("passed");
  expect(report.server.eras).toEqual(["legacy", "modern"]);
  const signIn = report.results.filter(({ id }) => id.startsWith("auth/"));
  if (server.usesOAuth)
    expect(new Set(signIn.map(({ status }) => status))).toEqual(new Set(["pass"]));
  if (url)
    expect(report.documents.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["card", "catalog"]),
    );
});
