import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { codeSpan, isObject } from "@mcp-cards/core";
import { findProjectRoot } from "@mcp-cards/core/internal";
import { relativeName } from "../../project/files.js";
import { withParents } from "../../project/folders.js";
import { field, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "../repository.js";
import {
  commandsWhere,
  compact,
  type Facts,
  isPlainWord,
  type Member,
  namedCommands,
  type Program,
} from "./facts.js";
import { oneTest, scriptsOf, withoutWatch } from "./node-scripts.js";

interface Manager {
  lockfiles: string[];
  exec: string;
  testMember(name: string): string;
}

// In order of precedence.
const MANAGERS = {
  bun: {
    lockfiles: ["bun.lock", "bun.lockb"],
    exec: "bunx",
    testMember: (name) => `bun run --filter ${name} test`,
  },
  pnpm: {
    lockfiles: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
    exec: "pnpm exec",
    testMember: (name) => `pnpm --filter ${name} run test`,
  },
  yarn: {
    lockfiles: ["yarn.lock", ".yarnrc.yml"],
    exec: "yarn",
    testMember: (name) => `yarn workspace ${name} run test`,
  },
  npm: {
    lockfiles: ["package-lock.json"],
    exec: "npx",
    testMember: (name) => `npm run test --workspace ${name}`,
  },
} satisfies Record<string, Manager>;
type ManagerName = keyof typeof MANAGERS;

const FORMATTERS = {
  "@biomejs/biome": "biome format --write FILE",
  oxfmt: "oxfmt FILE",
  prettier: "prettier --write FILE",
};

export function nodeFacts(repository: Repository): Facts {
  const manifest = repository.json("package.json");
  if (!isObject(manifest)) return {};
  const name = managerOf(repository.root, manifest);
  // Always with "run", since `bun test` and `yarn check` are built-in commands.
  const manager = { exec: MANAGERS[name].exec, run: (script: string) => `${name} run ${script}` };
  const uses = (dependency: string): boolean =>
    ["dependencies", "devDependencies"].some(
      (kind) => field(manifest, kind, dependency) !== undefined,
    );
  const members = membersOf(repository, manifest, name);
  const configured = (tool: string, dependency: string, config: RegExp): string | false =>
    (uses(dependency) || repository.find(config) !== undefined) && tool;
  const styleTools = compact(
    configured("Biome", "@biomejs/biome", /^biome\.jsonc?$/),
    configured("ESLint", "eslint", /^(?:\.eslintrc|eslint\.config\.)/),
    configured("oxfmt", "oxfmt", /^\.oxfmtrc/),
    configured("Prettier", "prettier", /^(?:\.prettierrc|prettier\.config\.)/),
  );
  const scripts = scriptsOf(manifest);
  const named = namedCommands(scripts, (script) => withoutWatch(manager.run(script), scripts));
  const formatter = Object.entries(FORMATTERS).find(([dependency]) => uses(dependency))?.[1];
  const pinned = lineOf(field(manifest, "packageManager"))?.split("+")[0];
  return {
    pins: compact(pinned && `${codeSpan(pinned)} in \`package.json\``),
    stack: compact(
      repository.find("tsconfig.json", "tsconfig.base.json") ||
        (uses("typescript") && members.length > 0)
        ? "TypeScript"
        : "JavaScript",
      runtimeOf(repository, manifest),
      members.length > 0 ? `${name} workspace` : name,
      ["@modelcontextprotocol/sdk", "@modelcontextprotocol/server"].some(uses)
        ? "MCP SDK"
        : manifest.bin !== undefined && "CLI",
    ),
    commands: [
      { purpose: "install", command: `${name} install` },
      ...named,
      ...oneTest(scripts, uses, manager),
      ...commandsWhere([
        formatter && !named.some(({ purpose }) => purpose === "format"),
        "format",
        `${manager.exec} ${formatter}`,
      ]),
    ],
    programs: [".", ...members.map(({ folder }) => folder)].flatMap((folder) =>
      programsOf(repository, folder),
    ),
    members,
    conventions: compact(
      isStrict(repository) && "TypeScript is in strict mode.",
      manifest.type === "module" && "Code is ES modules: use `import`, not `require`.",
      styleTools.length > 0 &&
        `Style is checked by ${new Intl.ListFormat("en-GB").format(styleTools)}.`,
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
  const locked = [...withParents(relativeName(top, root)), ""].flatMap((folder) =>
    names.filter((name) =>
      MANAGERS[name].lockfiles.some((file) => existsSync(join(top, folder, file))),
    ),
  );
  return names.find((name) => name === declared) ?? locked[0] ?? "npm";
}

/** A program's source. Built files are never looked for, as only some clones have them. */
function programsOf(repository: Repository, folder: string): Program[] {
  const manifest = repository.json(posix.join(folder, "package.json"));
  const bin = field(manifest, "bin");
  const own = lineOf(field(manifest, "name"))?.replace(/^@.*\//, "");
  return (isObject(bin) ? Object.entries(bin) : [[own, bin] as const]).flatMap(([name, file]) => {
    if (typeof file !== "string") return [];
    const [, top, stem] =
      /^(.*?)(?<![^/])(?:dist|build|lib|out)\/(.+)\.[cm]?js$/.exec(file.slice(0, 500)) ?? [];
    const source = ["ts", "tsx", "mts", "js"]
      .map((extension) => posix.join(folder, `${top}src/${stem}.${extension}`))
      .find((path) => stem && repository.has(path));
    return { name, path: source ?? posix.join(folder, file) };
  });
}

function membersOf(repository: Repository, manifest: unknown, manager: ManagerName): Member[] {
  const patterns =
    manager === "pnpm"
      ? field(repository.yaml("pnpm-workspace.yaml"), "packages")
      : (field(manifest, "workspaces", "packages") ?? field(manifest, "workspaces"));
  return repository.members(linesOf(patterns), "package.json").map((folder) => {
    const member = repository.json(`${folder}/package.json`);
    const name = lineOf(field(member, "name"));
    const scripts = scriptsOf(member);
    const isTestable = name && isPlainWord(name) && scripts.has("test");
    // Keep only the flags that were added to turn off watch mode.
    const test = `${manager} run test`;
    const flags = withoutWatch(test, scripts).slice(test.length);
    return {
      folder,
      name,
      description: lineOf(field(member, "description")),
      test: isTestable ? MANAGERS[manager].testMember(name) + flags : undefined,
    };
  });
}
