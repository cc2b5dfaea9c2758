// Each host's own package for a server.
import { zipSync } from "fflate";
import { type Files, jsonFile, SCRIPT, type Server, type Setting } from "./server.js";

const MAKER = { name: "mcp-cards" };

const launch = (
  { args }: Server,
  folderVariable: string,
): { command: string; args: string[]; env: object } => ({
  command: "node",
  args: [`\${${folderVariable}}/${SCRIPT}`, ...args],
  env: { MCP_CARDS_BRIEFING: "instructions" },
});

const within = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [`${folder}/${path}`, data]));

/** Claude Code hands its whole environment to a server, so a plugin needs no settings of its own. */
function claudePlugin(server: Server): Files {
  const { name, version, description, license } = server;
  const mcpServers = { [name]: launch(server, "CLAUDE_PLUGIN_ROOT") };
  const manifest = { name, version, description, author: MAKER, license, mcpServers };
  return { ...server.files, ".claude-plugin/plugin.json": jsonFile(manifest) };
}

function claudeMarketplace(servers: Server[]): Files {
  const marketplace = {
    name: MAKER.name,
    description: "Composable MCP servers that give an agent the cards it lacks",
    owner: MAKER,
    plugins: servers.map(({ name, description }) => ({ name, description, source: `./${name}` })),
  };
  return Object.assign(
    { ".claude-plugin/marketplace.json": jsonFile(marketplace) },
    ...servers.map((server) => within(server.name, claudePlugin(server))),
  );
}

/** Gemini CLI withholds only secrets, so only those are settings. With no cwd, it starts in the project. */
function geminiExtension(server: Server): Files {
  const { name, version, description } = server;
  const settings = server.settings
    .filter(({ isSecret }) => isSecret)
    .map((one) => ({
      name: one.name,
      description: one.description,
      envVar: one.name,
      sensitive: true,
    }));
  const mcpServers = { [name]: launch(server, "extensionPath") };
  const manifest = { name, version, description, mcpServers, settings };
  return { ...server.files, "gemini-extension.json": jsonFile(manifest) };
}

const userConfigOf = (setting: Setting): object => ({
  type: setting.format === "filepath" ? "directory" : "string",
  title: setting.name,
  description: setting.description,
  // A setting with no default would reach the server as its unfilled reference.
  default: setting.default ?? "",
  sensitive: setting.isSecret ?? false,
});

function mcpb(server: Server): Uint8Array {
  const { name, title, version, description, license, settings, node } = server;
  const bySetting = (value: (setting: Setting) => unknown): object =>
    Object.fromEntries(settings.map((setting) => [setting.name, value(setting)]));
  const config = launch(server, "__dirname");
  const env = { ...config.env, ...bySetting((setting) => `\${user_config.${setting.name}}`) };
  const manifest = {
    manifest_version: "0.3",
    name,
    display_name: title,
    version,
    description,
    author: MAKER,
    license,
    server: {
      type: "node",
      entry_point: SCRIPT,
      mcp_config: { ...config, env },
    },
    tools_generated: true,
    compatibility: { runtimes: { node } },
    user_config: bySetting(userConfigOf),
  };
  return zipSync({ "manifest.json": jsonFile(manifest), ...server.files });
}

/** By the folder that each format gets. */
export const FORMATS: Record<string, (servers: Server[]) => Files> = {
  "claude-code": claudeMarketplace,
  "gemini-cli": (servers) =>
    Object.assign({}, ...servers.map((server) => within(server.name, geminiExtension(server)))),
  mcpb: (servers) => Object.fromEntries(servers.map((one) => [`${one.name}.mcpb`, mcpb(one)])),
};
