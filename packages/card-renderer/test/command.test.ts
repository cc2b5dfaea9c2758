import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { runCommandLine } from "../src/command.js";
import { catalog, serverCard } from "./cards.js";

const json = JSON.stringify(serverCard, null, 2);
const render = (args, options) => run(binOf("card-renderer"), ["render", ...args], options);

test("prints the page with its flags, however the file was saved", async () => {
  const utf16 = Buffer.from(`\ufeff${json.replaceAll("\n", "\r\n")}`, "utf16le");
  const cwd = tempFolder({ "a.json": json, "b.json": utf16 });
  const flags = ["--theme", "dark", "--accent=#123456", "--portrait", "--expanded"];
  const { status, stdout } = await render(["a.json", ...flags], { cwd });
  expect(status).toBe(0);
  for (const part of ['"dark" checked', '"portrait" checked', '"expanded" checked', "#123456"]) {
    expect(stdout).toContain(part);
  }
  expect((await render(["b.json", ...flags], { cwd })).stdout).toBe(stdout);
});

test("reads standard input, and writes Markdown to a file", async () => {
  const cwd = tempFolder();
  await render(["-", "--format", "markdown", "-o", "a.md"], {
    cwd,
    input: JSON.stringify(catalog),
  });
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toMatch(/^### Harbour Office — business card/);
});

test("refuses too much on standard input", async () => {
  const { status, stderr } = await render(["-"], { input: " ".repeat(5 * 2 ** 20) });
  expect([status, stderr]).toEqual([1, expect.stringContaining("limit of 4 MiB")]);
});

/** Runs the command in this process, in a folder of its own, as if at a terminal. */
async function atTerminal(...args) {
  const folder = tempFolder({ "a.json": json, "b.json": json, "other.json": "{}" });
  symlinkSync("other.json", join(folder, "b.card.html"));
  const [start, { isTTY }] = [process.cwd(), process.stdout];
  const errors = vi.spyOn(console, "error").mockImplementation(() => {});
  vi.stubEnv("BROWSER", "none");
  onTestFinished(() => {
    errors.mockRestore();
    vi.unstubAllEnvs();
  });
  process.chdir(folder);
  process.stdout.isTTY = true;
  try {
    await runCommandLine(["render", ...args]);
    return { folder, status: process.exitCode ?? 0, stderr: errors.mock.calls.join("\n") };
  } finally {
    process.chdir(start);
    process.stdout.isTTY = isTTY;
    process.exitCode = undefined;
  }
}

test("at a terminal, writes the page to a file", async () => {
  const { folder, stderr } = await atTerminal("a.json");
  expect(stderr).toBe(`Wrote ${join(folder, "a.card.html")}`);
  expect(readFileSync(join(folder, "a.card.html"), "utf8")).toContain("Tide Tables</h1>");
});

test("the page's file is never written through a link", async () => {
  const { folder, status, stderr } = await atTerminal("b.json");
  expect([status, stderr]).toEqual([1, expect.stringContaining("b.card.html is a symbolic link")]);
  expect(readFileSync(join(folder, "other.json"), "utf8")).toBe("{}");
});

test.each([
  [["missing.json"], 2, "missing.json does not exist"],
  [["http://127.0.0.1/card"], 2, "nothing is fetched"],
  [["a.json", "--accent", "red"], 2, "Invalid card option accent"],
  [["a.json", "-o", "./a.json"], 2, "the document itself"],
  [["other.json"], 1, "not a kind of document"],
])("%j exits with %i", async (args, status, message) => {
  expect(await atTerminal(...args)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});
