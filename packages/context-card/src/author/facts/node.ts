import { existsSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "@mcp-cards/core";
import { nameIn } from "../../project/files.js";
import { findProjectRoot } from "../../project/find-root.js";
import { withParents } from "../../project/folders.js";
import { field, lineOf, linesOf } from "../../project/values.js";
import { type Facts, isPlainWord, type Member, namedCommands, present } from "./facts.js";
import type { Repository } from "./repository.js";

interface Manager {
  lockfiles: string[];
  run(script: string): string;
  testMember(name: string): string;
}

// In order of precedence. `bun test` and `yarn check` are built-in commands, not the project's scripts.
const MANAGERS = {
  bun: {
    lockfiles: ["bun.lock", "bun.lockb"],
    run: (script) => `bun run ${script}`,
    testMember: (name) => `bun run --filter ${name} test`,
  },
  pnpm: {
    lockfiles: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
    run: (script) => `pnpm run ${script}`,
    testMember: (name) => `pnpm --filter ${name} run test`,
  },
  yarn: {
    lockfiles: ["yarn.lock", ".yarnrc.yml"],
    run: (script) => `yarn run ${script}`,
    testMember: (name) => `yarn workspace ${name} run test`,
  },
  npm: {
    lockfiles: ["package-lock.json"],
    run: (script) => `npm run ${script}`,
    testMember: (name) => `npm run test --workspace ${name}`,
  },
} satisfies Record<string, Manager>;
type ManagerName = keyof typeof MANAGERS;

export function nodeFacts(repository: Repository): Facts {
  const manifest = repository.json("package.json");
  if (!isObject(manifest)) return {};
  const name = managerOf(repository.root, manifest);
  const manager: Manager = MANAGERS[name];
  const uses = (dependency: string): boolean =>
    ["dependencies", "devDependencies"].some(
      (kind) => field(manifest, kind, dependency) !== undefined,
    );
  const members = membersOf(repository, manifest, name);
  const configured = (tool: string, dependency: string, config: RegExp): string | false =>
    (uses(dependency) || repository.find(config) !== undefined) && tool;
  const styleTools = present(
    configured("Biome", "@biomejs/biome", /^biome\.jsonc?$/),
    configured("ESLint", "eslint", /^(?:\.eslintrc|eslint\.config\.)/),
    configured("Prettier", "prettier", /^(?:\.prettierrc|prettier\.config\.)/),
  );
  return {
    name: lineOf(field(manifest, "name")),
    description: lineOf(field(manifest, "description")),
    stack: present(
      uses("typescript") || repository.find("tsconfig.json") ? "TypeScript" : "JavaScript",
      runtimeOf(repository, manifest),
      members.length > 0 ? `${name} workspace` : name,
      ["@modelcontextprotocol/sdk", "@modelcontextprotocol/server"].some(uses)
        ? "MCP SDK"
        : manifest.bin !== undefined && "CLI",
    ),
    commands: [
      { purpose: "install", command: `${name} install` },
      ...namedCommands(scriptsOf(manifest), manager.run),
    ],
    members,
    conventions: present(
      isStrict(repository) && "TypeScript is in strict mode.",
      manifest.type === "module" && "Code is ES modules: use `import`, not `require`.",
      styleTools.length > 0 && `Style is checked by ${styleTools.join(" and ")}.`,
      repository.find(".changeset") && "Changes for users get a changeset in `.changeset/`.",
    ),
  };
}

function runtimeOf(repository: Repository, manifest: unknown): string {
  if (repository.find("bunfig.toml")) return "Bun";
  if (repository.find(/^deno\.jsonc?$/)) return "Deno";
  const version = lineOf(field(manifest, "engines", "node"));
  return version ? `Node.js ${version}` : "Node.js";
}

// A tsconfig may hold comments, so it is searched and not parsed.
const STRICT_SETTING = /^(?![ \t]*\/[/*])[^\n]*?"strict" ?: ?(true|false)/m;

function isStrict(repository: Repository): boolean {
  const settingIn = (file: string): string | undefined =>
    STRICT_SETTING.exec(repository.text(file) ?? "")?.[1];
  return (settingIn("tsconfig.json") ?? settingIn("tsconfig.base.json")) === "true";
}

function managerOf(root: string, manifest: unknown): ManagerName {
  const names = Object.keys(MANAGERS) as ManagerName[];
  const declared = lineOf(field(manifest, "packageManager"))?.split("@")[0];
  // A workspace's member has its lockfile at the repository's top.
  const top = findProjectRoot(root) ?? root;
  const locked = [...withParents(nameIn(top, root)), ""].flatMap((folder) =>
    names.filter((name) =>
      MANAGERS[name].lockfiles.some((file) => existsSync(join(top, folder, file))),
    ),
  );
  return names.find((name) => name === declared) ?? locked[0] ?? "npm";
}

function scriptsOf(manifest: unknown): string[] {
  const scripts = field(manifest, "scripts");
  // `npm init` writes a test script that only fails.
  const isReal = (command: unknown): boolean =>
    typeof command === "string" && command.trim() !== "" && !command.includes("no test specified");
  return isObject(scripts) ? Object.keys(scripts).filter((name) => isReal(scripts[name])) : [];
}

function membersOf(repository: Repository, manifest: unknown, manager: ManagerName): Member[] {
  const patterns =
    manager === "pnpm"
      ? field(repository.yaml("pnpm-workspace.yaml"), "packages")
      : (field(manifest, "workspaces", "packages") ?? field(manifest, "workspaces"));
  return repository.members(linesOf(patterns), "package.json").map((folder) => {
    const member = repository.json(`${folder}/package.json`);
    const name = lineOf(field(member, "name"));
    const isTestable = name && isPlainWord(name) && scriptsOf(member).includes("test");
    return { folder, name, test: isTestable ? MANAGERS[manager].testMember(name) : undefined };
  });
}
