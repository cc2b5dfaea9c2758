import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { runCommandLine } from "../src/cli/program.js";
import { goodCard } from "./mock/documents.js";
import { listenOnLoopback } from "./mock/network.js";
import { programPath } from "./mock/programs.js";
import { goodWorld, listenerFor, TOKEN } from "./mock/world.js";

/** Runs the command line inside this process. */
async function conformance(...args) {
  const printed = { stdout: "", stderr: "" };
  const spies = [
    ...["stdout", "stderr"].map((name) =>
      vi
        .spyOn(process[name], "write")
        .mockImplementation((text) =>
          Boolean(Object.assign(printed, { [name]: printed[name] + text })),
        ),
    ),
    vi.spyOn(process.stdout, "on").mockReturnThis(),
    vi.spyOn(console, "error").mockImplementation((line) => process.stderr.write(line)),
  ];
  vi.stubEnv("NO_COLOR", "1");
  await runCommandLine(args);
  vi.unstubAllEnvs();
  for (const spy of spies) spy.mockRestore();
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, ...printed };
}

const cardFile = (changes = {}, encode = (text) => text) =>
  join(
    tempFolder({ "card.json": encode(JSON.stringify({ ...goodCard(), ...changes }, null, 2)) }),
    "card.json",
  );

test("the report says what was seen, what is due and how to fix it", async () => {
  const file = cardFile({ name: "forecast", version: "1.4" });
  const { status, stdout } = await conformance("check", file);
  expect(status).toBe(1);
  expect(stdout.replaceAll(file, "card.json")).toMatchInlineSnapshot(`
    "Conformance of card.json

      Server Card  card.json

      ✗ card/name  MUST
        \`name\` is a namespace, one slash and a server name, in 3 to 200 characters.
        Seen  name is "forecast".
        Fix   Use a name such as \`com.example/weather\`: letters, digits, dots and hyphens, and after
              the slash also underscores.
        Spec  Server Card schema: ServerCard

      ! card/version-semver  SHOULD
        \`version\` is a semantic version.
        Seen  version is "1.4".
        Fix   Use MAJOR.MINOR.PATCH with no leading \`v\`, so that clients can sort releases.
        Spec  Server Card schema: ServerCard

      ✗ Server Card           21 passed, 1 failed, 1 warned

    Failed: 1 failure, 1 warning, 21 passed, 137 not applicable.
    "
  `);
});

test("a warning fails only under --strict, in JUnit too", async () => {
  const file = cardFile({ version: "1.4" });
  const lenient = await conformance("check", file, "--format", "junit");
  const strict = await conformance("check", "--strict", file, "--format", "junit");
  expect([lenient.status, strict.status]).toEqual([0, 1]);
  expect(lenient.stdout).toContain('<testsuites tests="160" failures="0" errors="0">');
  expect(strict.stdout).toContain(
    'name="card/version-semver"><failure message="version is &quot;1.4&quot;.">',
  );
});

test.each([
  ["a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a file with %s gets the same results", async (_, encode) => {
  const summaryOf = async (file) =>
    JSON.parse((await conformance("check", file, "-f", "json")).stdout).summary;
  expect(await summaryOf(cardFile({}, encode))).toEqual(await summaryOf(cardFile()));
});

describe("a baseline", () => {
  test("accepts today's findings, fails on a new one, and fails when stale", async () => {
    const baseline = join(tempFolder(), "baseline.json");
    const check = (changes, ...more) =>
      conformance("check", cardFile(changes), "--baseline", baseline, ...more);
    expect((await check({ name: "a" }, "--update-baseline")).status).toBe(0);
    expect((await check({ name: "a" }, "--strict")).status).toBe(0);
    expect((await check({ name: "a", title: "" })).status).toBe(1);
    expect(await check({})).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/no longer has a finding.*Failed: 1 stale in the baseline/s),
    });

    writeFileSync(
      baseline,
      '{"accepted": [{"id": "card/name", "reason": "Published"}, {"id": "card/icons"}]}',
    );
    await check({ name: "a", title: "" }, "--update-baseline");
    expect(JSON.parse(readFileSync(baseline, "utf8")).accepted).toEqual([
      { id: "card/name", reason: "Published" },
      { id: "card/title", reason: "" },
    ]);
  });

  test.each([
    ['{"accepted": [\n}', "line 2"],
    ['{"accepted": [{"id": "card/nam"}]}', "not a rule"],
  ])("that is damaged is reported and kept: %j", async (text, words) => {
    const baseline = join(tempFolder({ "b.json": text }), "b.json");
    const outcome = await conformance(
      "check",
      cardFile(),
      "--baseline",
      baseline,
      "--update-baseline",
    );
    expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    expect(readFileSync(baseline, "utf8")).toBe(text);
  });
});

test.each([
  [[], "nothing to check"],
  [["node", "server.js"], "-- and the command"],
  [["localhost:3000/mcp"], "Start a URL with http://"],
  [["."], "is a folder"],
  [["a.json", "--header", `X: ${TOKEN}`], "does not apply to a file"],
  [["http://127.0.0.1:0/", "--header", TOKEN], "lacks its name"],
  [["http://127.0.0.1:0/", "--header", `X: ${TOKEN}\nY: 1`], "does not allow"],
  [["http://127.0.0.1:0/", `--headers=X: ${TOKEN}`], "unknown option"],
  [["http://127.0.0.1:0/", `--header X: ${TOKEN}`], "unknown option"],
  [["http://127.0.0.1:0/", `-hX: ${TOKEN}`], "unknown option"],
  [["http://127.0.0.1:0/", "--timeout", `--header=X: ${TOKEN}`], "number of seconds"],
  [["http://127.0.0.1:0/", "-H", `X: ${TOKEN}`, "-H", "x: 2"], "the same header"],
  [[`http://ann:${TOKEN}@127.0.0.1:0/`], "holds credentials"],
  [["--call", "add=[1]", "--", "node"], "JSON object"],
  [["a.json", "--timeout", "soon"], "number of seconds"],
  [["a.json", "--baseline", "none.json"], "--update-baseline"],
])("check %j is wrong usage", async (args, words) => {
  const { status, stderr } = await conformance("check", ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toContain(TOKEN);
});

test("rules explains one rule, or lists all", async () => {
  expect((await conformance("rules", "legacy/ping")).stdout).toContain("Fix   Handle `ping`");
  expect(JSON.parse((await conformance("rules", "-f", "json")).stdout)).toHaveLength(160);
});

describe("the built command", () => {
  const bin = binOf("conformance");

  test("checks a URL behind a token, and exits with 2 without it", async () => {
    const world = {};
    const { origin } = await listenOnLoopback(listenerFor(world));
    Object.assign(world, goodWorld(origin), { catalog: undefined });
    const args = ["check", `${origin}/mcp`, "--format", "json", "--timeout", "60", "--strict"];
    const { status, stdout } = await run(bin, [
      ...args,
      "-H",
      `Authorization: Bearer ${TOKEN}`,
      "--call",
      'forecast={"city":"Oslo"}',
    ]);
    expect(status).toBe(0);
    expect(JSON.parse(stdout).results).toContainEqual(
      expect.objectContaining({
        id: "tools/output",
        level: "MUST",
        status: "pass",
        message: expect.any(String),
      }),
    );
    expect((await run(bin, args)).status).toBe(2);
  });

  test("exits with 2 if some rules could not be checked, unless a baseline accepts them", async () => {
    const world = {};
    const { origin } = await listenOnLoopback(listenerFor(world));
    Object.assign(world, goodWorld(origin), { catalog: undefined });
    world.on({ verb: "OPTIONS" }, () => ({ status: 429 }));
    const check = (...more) =>
      run(bin, ["check", `${origin}/mcp`, "-H", `Authorization: Bearer ${TOKEN}`, ...more]);
    expect(await check()).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/cors-methods.*\nIncomplete: 2 not checked/s),
    });
    const accepted = [{ id: "hosting/cors-methods" }, { id: "hosting/cors-headers" }];
    const folder = tempFolder({ "b.json": JSON.stringify({ accepted }) });
    expect((await check("--baseline", join(folder, "b.json"))).status).toBe(0);
  });

  test("checks a command, and a document on stdin", async () => {
    const launched = await run(bin, [
      "check",
      "--timeout",
      "60",
      "--",
      process.execPath,
      programPath("scripted"),
      "banner",
      "--strict",
    ]);
    expect(launched).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("stdio/clean-stdout"),
      stderr: "",
    });
    expect((await run(bin, ["check", "-"], { input: JSON.stringify(goodCard()) })).status).toBe(0);
  });

  test.runIf(process.platform === "linux")(
    "takes the server and its children along when interrupted",
    async () => {
      const PID_FILE = join(tempFolder(), "pids");
      const args = [
        bin,
        "check",
        "--timeout",
        "60",
        "--",
        process.execPath,
        programPath("scripted"),
        "hang",
      ];
      const checker = spawn(process.execPath, args, { env: { ...process.env, PID_FILE } });
      const pids = () =>
        existsSync(PID_FILE) ? readFileSync(PID_FILE, "utf8").trim().split("\n") : [];
      await expect.poll(pids, { timeout: 60_000 }).toHaveLength(2);
      checker.kill("SIGINT");
      expect((await once(checker, "exit"))[0]).toBe(130);
      // An orphan that nobody reaps stays listed, as a zombie.
      const isRunning = (pid) =>
        existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
      await expect.poll(() => pids().filter(isRunning), { timeout: 60_000 }).toEqual([]);
    },
  );
});
