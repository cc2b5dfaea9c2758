// Fails when a package depends on, or reaches into, a package that it may not import.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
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

  for (const entry of readdirSync(join(folder, "src"), { recursive: true })) {
    if (!entry.endsWith(".ts") || entry.endsWith(".test.ts")) continue;
    const file = join(folder, "src", entry);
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
  .flatMap((name) => [...faultsOf(join("packages", name), name)]);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
