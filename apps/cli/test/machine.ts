import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { onTestFinished, vi } from "vitest";
import { repository, tempFolder } from "../../../test/support/folders.js";
import { runLauncher } from "../src/program.js";
import { SERVER_NAMES } from "../src/servers.js";

export const launcher = join(repository, "apps/cli/dist/bin.js");
export const FIVE = SERVER_NAMES;

/** A home folder with a project in it, which this process and its children take for their own. */
export function machine(files = {}) {
  const home = tempFolder({ "project/AGENTS.md": "# Project\n", ...files });
  const project = join(home, "project");
  const folders = {
    HOME: "",
    USERPROFILE: "",
    XDG_CONFIG_HOME: ".config",
    XDG_DATA_HOME: "data",
    APPDATA: ".config",
    LOCALAPPDATA: "data",
  };
  for (const [name, path] of Object.entries(folders)) vi.stubEnv(name, join(home, path));
  vi.stubEnv("ROLECARD_MCP_HTTP_PORT", "off");
  vi.stubEnv("GEMINI_CLI_TRUST_WORKSPACE", "true");
  vi.spyOn(process, "cwd").mockReturnValue(project);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });
  const read = (path) => readFileSync(join(home, path), "utf8");
  const servers = (path = ".cursor/mcp.json") => JSON.parse(read(path)).mcpServers;
  const setServers = (mcpServers) =>
    writeFileSync(join(home, ".cursor/mcp.json"), JSON.stringify({ mcpServers }));
  return { home, project, read, servers, setServers };
}

/** Runs the command line in this process, where coverage sees it. */
export async function cli(line) {
  const printed = { log: "", error: "" };
  const spies = ["log", "error"].map((method) =>
    vi.spyOn(console, method).mockImplementation((...parts) => {
      printed[method] += `${format(...parts)}\n`;
    }),
  );
  const listeners = process.stdout.listeners("error");
  await runLauncher(line.split(" "));
  for (const added of process.stdout.listeners("error")) {
    if (!listeners.includes(added)) process.stdout.off("error", added);
  }
  for (const spy of spies) spy.mockRestore();
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, stdout: printed.log, stderr: printed.error };
}

/** Lays the built launcher and `servers` out as npm would under `folder`, and gives its script. */
export function unpack(folder, servers) {
  const places = servers.map((name) => [`packages/${name}`, `@mcp-cards/${name}`]);
  for (const [from, to] of [["apps/cli", "mcp-cards"], ...places]) {
    for (const part of ["package.json", "dist"]) {
      cpSync(join(repository, from, part), join(folder, "node_modules", to, part), {
        recursive: true,
      });
    }
  }
  return join(folder, "node_modules/mcp-cards/dist/bin.js");
}
