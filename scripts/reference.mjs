// Writes each server.json, and fills the manual's tables, from the built servers' manifests. With
// --check it writes nothing, and fails if a file is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { qualified } from "../packages/core/dist/internal/index.js";
import { connect } from "../packages/core/dist/testing/index.js";
import { serverPackages } from "./public-packages.mjs";

const BLOCK = /(<!-- generated: (tools|variables) of ([\w-]+) -->\n)[\s\S]*?(<!-- end -->)/g;
const REGISTRY_SCHEMA =
  "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";

const code = (text) => (text ? `\`${text}\`` : "");
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`)
    .join("");

async function toolsTable({ create }) {
  const { client, close } = await connect(await create());
  const { tools } = await client.listTools();
  await close();
  const rows = tools.map(
    ({ name, description, inputSchema: { properties = {}, required = [] } }) => [
      `\`${name}\``,
      Object.keys(properties)
        .map((key) => (required.includes(key) ? `**\`${key}\`**` : `\`${key}\``))
        .join(", "),
      description,
    ],
  );
  return table(["Tool", "Arguments (required in bold)", "What the model is told"], rows);
}

function variablesTable({ settings }) {
  const hasFlags = Object.values(settings).some(({ flag }) => flag);
  const rows = Object.values(settings).map((setting) => [
    [setting.variable, ...(setting.aliases ?? [])].map(code).join(", "),
    ...(hasFlags ? [code(setting.flag)] : []),
    setting.defaultDescription ?? code(setting.default),
    setting.description,
  ]);
  return table(["Variable", ...(hasFlags ? ["Flag"] : []), "Default", "Meaning"], rows);
}

function registryEntry({ manifest, server }) {
  const { name, title, description, version } = qualified(server);
  const variables = Object.values(server.settings)
    .filter(({ prompted }) => prompted)
    .map((setting) => ({
      name: setting.variable,
      description: setting.description,
      default: setting.default || undefined,
      format: setting.folder && "filepath",
      isSecret: setting.secret,
    }));
  const npm = {
    registryType: "npm",
    identifier: manifest.name,
    version,
    transport: server.transport ?? { type: "stdio" },
    packageArguments: server.args?.map((value) => ({ type: "positional", value })),
    environmentVariables: variables.length > 0 ? variables : undefined,
  };
  return { $schema: REGISTRY_SCHEMA, name, title, description, version, packages: [npm] };
}

function update(path, fresh) {
  if (existsSync(path) && readFileSync(path, "utf8") === fresh) return;
  if (!process.argv.includes("--check")) return writeFileSync(path, fresh);
  console.error(`${path} is stale: run "pnpm reference".`);
  process.exitCode = 1;
}

const packages = await serverPackages();
for (const one of packages) {
  update(join(one.folder, "server.json"), `${JSON.stringify(registryEntry(one), null, 2)}\n`);
  // The manual shows what a server offers by default, whatever this shell has set.
  for (const { given } of Object.values(one.server.settings))
    for (const [variable] of given()) delete process.env[variable];
}
for (const page of readdirSync("docs").filter((name) => name.endsWith(".md"))) {
  const path = join("docs", page);
  let text = readFileSync(path, "utf8");
  for (const [block, start, kind, name, end] of text.matchAll(BLOCK)) {
    const { server } = packages.find((one) => one.server.name === name);
    const filled = kind === "tools" ? await toolsTable(server) : variablesTable(server);
    text = text.replace(block, () => `${start}\n${filled}\n${end}`);
  }
  update(path, text);
}
