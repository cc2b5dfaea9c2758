// Fills the manual's tables of tools and variables from the built commands. With --check it writes
// nothing, and fails if a table is stale or a variable in the source is missing from --help.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../packages/core/dist/testing/index.js";

const BLOCK = /(<!-- generated: (tools|variables) of ([\w-]+) -->\n)[\s\S]*?(<!-- end -->)/g;
const OUR_VARIABLE = /\b(?:MCP_CONTEXT_CARD|ROLECARD_MCP|AGENT_CARD|RELAY|CONFORMANCE)_[A-Z_]+\b/g;

const binOf = (name) => join("packages", name, "dist", "bin.js");
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`)
    .join("");

async function toolsTable(name) {
  const env = { ROLECARD_MCP_HTTP_PORT: "off", AGENT_CARD_LANG: "" };
  const { client, close } = await connect({ script: binOf(name), env });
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

/** `[names, meaning]` for each entry that `listVariables` put in the command's help. */
function variablesOf(name) {
  const help = execFileSync(process.execPath, [binOf(name), "--help"], { encoding: "utf8" });
  const [, section = ""] = /^Variables:\n((?: .*\n)+)/m.exec(help) ?? [];
  return [...section.matchAll(/^ {2}(\S.*)\n((?: {4}.*\n)+)/gm)].map(([, names, meaning]) => [
    names.split(", "),
    meaning.trim().replace(/\s+/g, " "),
  ]);
}

const variablesTable = (name) =>
  table(
    ["Variable", "Meaning"],
    variablesOf(name).map(([names, meaning]) => [
      names.map((one) => `\`${one}\``).join(", "),
      meaning,
    ]),
  );

function* unlistedVariables() {
  const commands = readdirSync("packages").filter((name) => existsSync(binOf(name)));
  const listed = new Set(commands.flatMap(variablesOf).flatMap(([names]) => names));
  for (const folder of commands.map((name) => join("packages", name, "src"))) {
    for (const file of readdirSync(folder, { recursive: true })) {
      if (!file.endsWith(".ts") || file.endsWith(".test.ts")) continue;
      for (const name of new Set(readFileSync(join(folder, file), "utf8").match(OUR_VARIABLE))) {
        if (!listed.has(name)) yield `${join(folder, file)}: ${name} is in no command's --help.`;
      }
    }
  }
}

const faults = [...unlistedVariables()];
for (const page of readdirSync("docs").filter((name) => name.endsWith(".md"))) {
  const path = join("docs", page);
  const text = readFileSync(path, "utf8");
  let fresh = text;
  for (const [block, start, kind, name, end] of text.matchAll(BLOCK)) {
    const filled = kind === "tools" ? await toolsTable(name) : variablesTable(name);
    fresh = fresh.replace(block, () => `${start}\n${filled}\n${end}`);
  }
  if (fresh === text) continue;
  if (process.argv.includes("--check")) faults.push(`${path} is stale: run "pnpm reference".`);
  else writeFileSync(path, fresh);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
