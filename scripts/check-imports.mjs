// Fails when a package depends on, or reaches into, a package that it may not import, when folders
// import each other, or when the relay's folders import the wrong way.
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
  "manifest.ts",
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
    for (const fileName of importsOf(file)) {
      const target = fileName.startsWith(".") && partOf(resolve(dirname(file), fileName));
      if (RELAY_LAYERS.indexOf(target) > layer) yield `${file}: ${part} may not import ${target}`;
    }
    const inRepository = /^(repository|(.+-)?repository\.ts)$/.test(
      relative(source, file).split(sep)[1],
    );
    if (SQL.test(text) && part !== "storage" && !inRepository)
      yield `${file}: SQL belongs in storage/, or in a folder's repository.ts or repository/`;
  }
}

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((entry) => entry.endsWith(".ts") && !entry.endsWith(".test.ts"))
    .map((entry) => join(folder, entry));

const imports = new Map();

/** Every module that a file names, in type-only and lazy imports too. */
function importsOf(file) {
  if (imports.has(file)) return imports.get(file);
  const names = [];
  const visit = (node) => {
    const isLazy =
      ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
    const typeName = ts.isImportTypeNode(node) ? node.argument.literal : undefined;
    const name = isLazy ? node.arguments[0] : (typeName ?? node.moduleSpecifier);
    if (name && ts.isStringLiteralLike(name)) names.push(name.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  imports.set(file, names);
  return names;
}

/** Counts each import as one between the two siblings, files or folders, that hold its ends. */
function siblingImports(source) {
  const graph = new Map();
  for (const file of sourcesIn(source).sort()) {
    for (const name of importsOf(file).filter((name) => name.startsWith("."))) {
      const ends = [file, join(dirname(file), name.replace(/\.js$/, ".ts"))].map((path) =>
        path.split(sep),
      );
      const depth = ends[0].findIndex((part, index) => part !== ends[1][index]);
      const [from, to] = ends.map((parts) => parts.slice(0, depth + 1).join("/"));
      if (!graph.has(from)) graph.set(from, new Map());
      graph.get(from).set(to, `${ends[0].join("/")} imports ${name}`);
    }
  }
  return graph;
}

/** The shortest cycle through each folder that is on one. */
function* cycleFaults(source) {
  const graph = siblingImports(source);
  const reported = new Set();
  for (const folder of [...graph.keys()].filter((path) => !path.endsWith(".ts"))) {
    // A Map iterates over what is added on the way, which makes this a breadth-first search.
    const routes = new Map([[folder, []]]);
    for (const [at, route] of routes) {
      const next = graph.get(at) ?? new Map();
      if (next.has(folder)) {
        const cycle = [...route, next.get(folder)];
        const key = cycle.toSorted().join();
        if (!reported.has(key)) yield [`${folder} is in an import cycle:`, ...cycle].join("\n  ");
        reported.add(key);
        break;
      }
      for (const [to, step] of next) if (!routes.has(to)) routes.set(to, [...route, step]);
    }
  }
}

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
    for (const fileName of importsOf(file)) {
      const leaves =
        fileName.startsWith(".") &&
        relative(folder, resolve(dirname(file), fileName)).startsWith("..");
      if (leaves || isForbidden(fileName)) yield `${file}: ${name} may not import ${fileName}`;
    }
  }
}

const sources = ["packages", "apps"]
  .flatMap((group) => readdirSync(group).map((name) => join(group, name, "src")))
  .filter((source) => existsSync(source));

const faults = readdirSync("packages")
  .filter((name) => existsSync(join("packages", name, "package.json")))
  .flatMap((name) => [...faultsOf(join("packages", name), name)])
  .concat(
    [...relayFaults()],
    sources.flatMap((source) => [...cycleFaults(source)]),
  );
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
