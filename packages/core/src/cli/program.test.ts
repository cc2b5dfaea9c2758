import { expect, it, onTestFinished, vi } from "vitest";
import { UsageError, UserError } from "../errors.js";
import { defineSetting } from "../settings/setting.js";
import { createProgram, listSettings, runProgram, settingOption } from "./index.js";

const details = { code: "no", message: "No.", next: "Stop." };
const failures = {
  user: new UserError(details),
  usage: new UsageError(details),
  bug: new Error("bug"),
};

it.each([
  [["version"], 0, "1.2.3"],
  [["-V"], 0, "1.2.3"],
  [["help"], 0, "Usage: demo"],
  [["help", "fail"], 0, "Usage: demo fail"],
  [["--help"], 0, "Variables:\n  DEMO_PORT, PORT\n      Where to listen. Default: 80."],
  [["--help"], 0, "Where to listen. Default: DEMO_PORT, or 80."],
  [["--http", "fail", "user"], 2, "'--http' does not go with 'fail'"],
  [["--nope"], 2, "unknown option '--nope'"],
  [["fail", "user", "extra"], 2, "too many arguments"],
  [["fail", "user"], 1, "demo: No. Stop."],
  [["fail", "usage"], 2, "demo: No. Stop."],
  [["fail", "bug"], 2, "unexpected error"],
])("%j exits with %i", async (args, status, message) => {
  let printed = "";
  const print = (text) => {
    printed += text;
  };
  const log = vi.spyOn(console, "error").mockImplementation(print);
  onTestFinished(() => {
    log.mockRestore();
    process.exitCode = undefined;
    process.stdout.removeAllListeners("error");
  });
  const program = createProgram("demo", "A demo.", "1.2.3").configureOutput({
    writeOut: print,
    writeErr: print,
  });
  const port = defineSetting({
    variable: "DEMO_PORT",
    aliases: ["PORT"],
    flag: "--port <port>",
    description: "Where to listen.",
    default: "80",
  });
  listSettings(program, { port }).option("--http").addOption(settingOption(port));
  program.command("fail <kind>").action((kind) => Promise.reject(failures[kind]));
  await runProgram(program, args);
  expect(process.exitCode).toBe(status);
  expect(printed).toContain(message);
});
