import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";
import { getOrInsert } from "../collections.js";
import { findFile, readJson, readManifest } from "../project/files.js";
import { readToml } from "../project/toml.js";
import { parseYaml } from "../project/yaml.js";

const MAX_MEMBER_DEPTH = 6;

/** The files that facts are read from. Names are relative to the project, and stay inside it. */
export class Repository {
  readonly #topNames: string[];
  // A CI matrix asks for the same action many times.
  readonly #yamlFiles = new Map<string, unknown>();

  constructor(readonly root: string) {
    this.#topNames = readdirSync(root).sort();
  }

  /** The first top-level entry that is one of `names` in any letter case, or matches a pattern. */
  find(...names: (string | RegExp)[]): string | undefined {
    const matches = (entry: string, name: string | RegExp): boolean =>
      typeof name === "string" ? entry.toLowerCase() === name.toLowerCase() : name.test(entry);
    return names.flatMap((name) => this.#topNames.find((entry) => matches(entry, name)) ?? [])[0];
  }

  has(name: string): boolean {
    return !name.split("/").includes("..") && findFile(this.root, name) !== undefined;
  }

  text(name: string): string | undefined {
    return readManifest(this.root, name)?.text.replace(/\r\n?/g, "\n");
  }

  json(name: string): unknown {
    return readJson(this.root, name);
  }

  yaml(name: string): unknown {
    return getOrInsert(this.#yamlFiles, name, () => parseYaml(this.text(name) ?? "", name));
  }

  toml(name: string): unknown {
    return readToml(this.root, name);
  }

  glob(patterns: readonly string[]): string[] {
    const inside = patterns.filter(
      (pattern) => !/(?:^|[!/{,])\.\.(?:[/},]|$)|^!?(?:\/|\w:)/.test(pattern),
    );
    const options = {
      cwd: this.root,
      deep: MAX_MEMBER_DEPTH,
      followSymbolicLinks: false,
      expandDirectories: false,
    };
    return globSync(inside, { ...options, ignore: ["**/node_modules/**"] }).sort();
  }

  /** The folders that a workspace's patterns name and that hold `manifest`. */
  members(patterns: readonly string[], manifest: string): string[] {
    const files = this.glob(
      patterns.map((pattern) => `${pattern.replace(/\/+$/, "")}/${manifest}`),
    );
    return files.map((file) => posix.dirname(file)).filter((folder) => folder !== ".");
  }
}
