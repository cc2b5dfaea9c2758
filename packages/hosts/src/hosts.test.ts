import { join, relative } from "node:path";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { afterEach, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { tempFolder } from "../../../test/support/folders.js";
import { knownHosts } from "./hosts.js";

const hostOf = (id) => knownHosts().find((host) => host.id === id);

function machine(platform, files = {}) {
  const home = tempFolder(files);
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  for (const name of ["XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA", "CODEX_HOME", "DSH_HOME"]) {
    vi.stubEnv(name, undefined);
  }
  return { home, from: (file) => file && relative(home, file.path).replaceAll("\\", "/") };
}
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

it("knows each host's two files", () => {
  const { home, from } = machine("linux");
  const rows = knownHosts().map((host) => [
    host.id,
    from(host.userConfig()),
    from(host.projectConfig(home)),
  ]);
  expect(rows).toEqual([
    ["claude-code", ".claude.json", ".mcp.json"],
    ["claude-desktop", ".config/Claude/claude_desktop_config.json", undefined],
    ["cursor", ".cursor/mcp.json", ".cursor/mcp.json"],
    ["vscode", ".config/Code/User/mcp.json", ".vscode/mcp.json"],
    ["codex", ".codex/config.toml", ".codex/config.toml"],
    ["goose", ".config/goose/config.yaml", undefined],
    ["gemini-cli", ".gemini/settings.json", ".gemini/settings.json"],
    ["windsurf", ".codeium/windsurf/mcp_config.json", undefined],
    ["opencode", ".config/opencode/opencode.json", "opencode.json"],
    ["dsh", ".dsh/profiles/web/cordis.patch.yml", undefined],
  ]);
  expect(knownHosts().filter((host) => host.isPresent())).toEqual([]);
  vi.stubEnv("CODEX_HOME", join(home, "elsewhere"));
  expect(from(hostOf("codex").userConfig())).toBe("elsewhere/config.toml");
});

it.each([
  ["CLAUDE_CONFIG_DIR", "claude-code", ".claude.json"],
  ["GEMINI_CLI_HOME", "gemini-cli", ".gemini/settings.json"],
  ["GOOSE_PATH_ROOT", "goose", "config/config.yaml"],
  ["XDG_CONFIG_HOME", "goose", "goose/config.yaml"],
  ["XDG_CONFIG_HOME", "opencode", "opencode/opencode.json"],
  ["OPENCODE_CONFIG_DIR", "opencode", "opencode.json"],
])("follows %s for %s, before that folder exists", (variable, id, file) => {
  const { home, from } = machine("linux", { ".config/opencode/x": "", ".config/goose/x": "" });
  vi.stubEnv(variable, join(home, "moved"));
  expect(from(hostOf(id).userConfig())).toBe(`moved/${file}`);
});

it.each([
  ["gemini-cli", ["PATH", "XDG_DATA_HOME"]],
  ["codex", ["PATH", "NODE_EXTRA_CA_CERTS"]],
])("knows which variables %s passes on", (id, passed) => {
  const names = ["PATH", "XDG_DATA_HOME", "NODE_EXTRA_CA_CERTS", "DB_PASSWORD", "AGENT_CARD_TOKEN"];
  expect(names.filter((name) => hostOf(id).passesOn(name, "x"))).toEqual(passed);
});

it("adds to the variables that a Codex entry forwards, and unsets one of its own", () => {
  const { format } = hostOf("codex").userConfig();
  const text = '[mcp_servers.n]\ncommand = "x"\nenv_vars = ["MINE"]\nenv = { A = "1", B = "2" }\n';
  const entry = { name: "n", command: "x", args: [] };
  const after = format.add({ path: "", text }, { ...entry, forwardEnv: ["OURS"], unsetEnv: ["A"] });
  expect(format.list({ path: "", text: after })[0].entry).toEqual({
    ...entry,
    env: { B: "2" },
    forwardEnv: ["MINE", "OURS"],
  });
});

it("finds, updates and removes OpenCode's entries under mcp.servers, with no duplicate", () => {
  const { format } = hostOf("opencode").userConfig();
  const config = (mcp) => ({ path: "", text: JSON.stringify({ mcp }, null, 2) });
  const mcpOf = (text) => JSON.parse(text).mcp;
  const [old, fresh] = ["old", "new"].map((word) => ({ type: "local", command: [word] }));
  const entry = { name: "n", command: "new", args: [] };

  const both = config({ timeout: { startup: 1 }, servers: { n: old }, n: old, flat: old });
  expect(format.list(both).map((one) => one.entry.name)).toEqual(["n", "n", "flat"]);
  expect(mcpOf(format.add(both, entry))).toEqual({
    timeout: { startup: 1 },
    servers: { n: fresh },
    flat: old,
  });
  expect(mcpOf(format.remove(both, "n"))).toEqual({
    timeout: { startup: 1 },
    servers: {},
    flat: old,
  });

  const nested = config({ servers: { theirs: old } });
  const text = format.add(nested, entry);
  expect(mcpOf(text)).toEqual({ servers: { theirs: old, n: fresh } });
  expect(format.remove({ path: "", text }, "n")).toBe(nested.text);
  expect(mcpOf(format.add(config({ servers: old }), entry))).toMatchObject({
    servers: old,
    n: fresh,
  });
});

const packaged = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude";
it.each([
  ["darwin", "vscode", "Library/Application Support/Code/User/mcp.json"],
  ["darwin", "goose", ".config/goose/config.yaml"],
  ["win32", "goose", "AppData/Roaming/Block/goose/config/config.yaml"],
  ["win32", "claude-desktop", "AppData/Roaming/Claude/claude_desktop_config.json"],
  ["win32", "claude-desktop", `${packaged}/claude_desktop_config.json`],
  ["linux", "opencode", ".config/opencode/opencode.jsonc"],
  ["linux", "windsurf", ".config/devin/mcp_config.json"],
])("on %s, finds %s at %s", (platform, id, path) => {
  const { from } = machine(platform, { [path]: "" });
  expect([from(hostOf(id).userConfig()), hostOf(id).isPresent()]).toEqual([path, true]);
});

const [command, args, env, url, headers] = [
  "node",
  ["a.js"],
  { A: "1" },
  "https://example.com/mcp",
  { B: "2" },
];
const stdio = { command, args, env };
const goose = { name: "n", enabled: true, timeout: 300 };
it.each([
  ["claude-code", "mcpServers", stdio, { type: "http", url, headers }],
  ["claude-desktop", "mcpServers", stdio, undefined],
  ["cursor", "mcpServers", stdio, { url, headers }],
  ["vscode", "servers", { type: "stdio", ...stdio }, { type: "http", url, headers }],
  ["codex", "mcp_servers", stdio, { url, http_headers: headers }],
  [
    "goose",
    "extensions",
    { ...goose, type: "stdio", cmd: command, args, envs: env },
    { ...goose, type: "streamable_http", uri: url, headers },
  ],
  ["gemini-cli", "mcpServers", stdio, { httpUrl: url, headers }],
  ["windsurf", "mcpServers", stdio, { serverUrl: url, headers }],
  [
    "opencode",
    "mcp",
    { enabled: true, type: "local", command: ["node", "a.js"], environment: env },
    { enabled: true, type: "remote", url, headers },
  ],
])("spells entries as %s does, and reads them back", (id, key, local, remote) => {
  const { format } = hostOf(id).userConfig();
  const read =
    { codex: (text) => getStaticTOMLValue(parseTOML(text)), goose: parse }[id] ?? JSON.parse;
  const text = format.print({ name: "n", ...stdio });
  expect(read(text)).toEqual({ [key]: { n: local } });
  expect(format.list({ path: "", text })[0].entry).toEqual({ name: "n", ...stdio });
  const printRemote = () => read(format.print({ name: "n", url, headers }));
  if (remote) expect(printRemote()).toEqual({ [key]: { n: remote } });
  else expect(printRemote).toThrow(/remote server/);
});

it("fills in only the references that each host knows", () => {
  vi.stubEnv("A", "1");
  const written = [
    `\${A}`,
    `\${UNSET_HERE:-2}`,
    "$A",
    `\${env:A}`,
    "{env:A}",
    `\${workspaceFolder}`,
  ];
  const filled = (id) =>
    written
      .map((text) => hostOf(id).expand(text, "/p"))
      .map((text, at) => (text === written[at] ? "-" : text));
  expect(filled("claude-code")).toEqual(["1", "2", "-", "-", "-", "-"]);
  expect(filled("cursor")).toEqual(["-", "-", "-", "1", "-", "/p"]);
  expect(filled("gemini-cli")).toEqual(["1", "2", "1", "-", "-", "-"]);
  expect(filled("opencode")).toEqual(["-", "-", "-", "$1", "1", "-"]);
  expect(filled("codex")).toEqual(["-", "-", "-", "-", "-", "-"]);
});
