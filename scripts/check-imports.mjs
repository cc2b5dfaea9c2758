// Fails when a package depends on, or reaches into, a package that it may not import, or when the
// relay's folders import the wrong way.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";

const mayImport = {
  core: [],
  hosts: ["core"],
  "card-renderer": ["core"],
  "context-card": ["core", "card-renderer"],
  rolecard: ["core", "hosts", "card-renderer"],
  "mailbox-protocol": [],
  "agent-card": ["core", "mailbox-protocol"],
  relay: ["core", "mailbox-protocol", "agent-card"],
  conformance: ["core", "hosts"],
};

// Each part of the relay imports only from itself and from those before it.
const RELAY_LAYERS = [
  "messages",
  "errors.ts",
  "log.ts",
  "settings.ts",
  "storage",
  "network",
  "relay.ts",
  "outbox",
  "identity",
  "oauth",
  "mail",
  "peers",
  "notices",
  "accounts",
  "backup",
  "workers",
  "http",
  "server.ts",
  "commands",
  "index.ts",
  "bin.ts",
];
const SQL =
  /from "(?:kysely|pg|better-sqlite3)"|\.(?:selectFrom|insertInto|updateTable|deleteFrom|executeQuery)\(|\.schema\.\w+\(/;

function* relayFaults(source = join("packages", "relay", "src")) {
  const partOf = (file) => relative(source, file).split(sep)[0].replace(/\.js$/, ".ts");
  for (const file of sourcesIn(source)) {
    const [text, part] = [readFileSync(file, "utf8"), partOf(file)];
    const layer = RELAY_LAYERS.indexOf(part);
    if (layer < 0) yield `${file}: add ${part} to RELAY_LAYERS in scripts/check-imports.mjs`;
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const target = fileName.startsWith(".") && partOf(resolve(dirname(file), fileName));
      if (RELAY_LAYERS.indexOf(target) > layer) yield `${file}: ${part} may not import ${target}`;
    }
    if (SQL.test(text) && part !== "storage" && file !== join(source, part, "repository.ts"))
      yield `${file}: SQL belongs in storage/, or in a folder's repository.ts`;
  }
}

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((entry) => entry.endsWith(".ts") && !entry.endsWith(".test.ts"))
    .map((entry) => join(folder, entry));

function* faultsOf(folder, name) {
  const allowed = mayImport[name];
  if (!allowed)
    return yield `${folder}: add this package to the table in scripts/check-imports.mjs`;
  const isForbidden = (specifier) => {
    const target = /^@mcp-cards\/([^/]+)/.exec(specifier)?.[1];
    return target !== undefined && !allowed.includes(target);
  };

  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const { dependencies, peerDependencies, optionalDependencies } = manifest;
  const declared = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies });
  for (const dependency of declared.filter(isForbidden)) {
    yield `${folder}/package.json: ${name} may not depend on ${dependency}`;
  }

  for (const file of sourcesIn(join(folder, "src"))) {
    for (const { fileName } of ts.preProcessFile(readFileSync(file, "utf8")).importedFiles) {
      const leaves =
        fileName.startsWith(".") &&
        relative(folder, resolve(dirname(file), fileName)).startsWith("..");
      if (leaves || isForbidden(fileName)) yield `${file}: ${name} may not import ${fileName}`;
    }
  }
}

const faults = readdirSync("packages")
  .filter((name) => existsSync(join("packages", name, "package.json")))
  .flatMap((name) => [...faultsOf(join("packages", name), name)])
  .concat([...relayFaults()]);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
