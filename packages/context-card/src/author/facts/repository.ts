import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { parse, TomlError } from "smol-toml";
import { globSync } from "tinyglobby";
import { damagedFile } from "../../project/damage.js";
import { readJson, readManifest } from "../../project/files.js";
import { parseYaml } from "../../project/yaml.js";

const MAX_MEMBER_DEPTH = 6;

/** The files that facts are read from. Names are relative to the project, and stay inside it. */
export class Repository {
  readonly #topNames: string[];

  constructor(readonly root: string) {
    this.#topNames = readdirSync(root).sort();
  }

  /** The first top-level entry that is one of `names` in any letter case, or matches a pattern. */
  find(...names: (string | RegExp)[]): string | undefined {
    for (const name of names) {
      const found = this.#topNames.find((entry) =>
        typeof name === "string" ? entry.toLowerCase() === name.toLowerCase() : name.test(entry),
      );
      if (found) return found;
    }
    return undefined;
  }

  text(name: string): string | undefined {
    return readManifest(this.root, name)?.text.replace(/\r\n?/g, "\n");
  }

  json(name: string): unknown {
    return readJson(this.root, name);
  }

  yaml(name: string): unknown {
    return parseYaml(this.text(name) ?? "", name);
  }

  toml(name: string): unknown {
    const text = this.text(name);
    try {
      return text === undefined ? undefined : parse(text, { integersAsBigInt: "asNeeded" });
    } catch (error) {
      throw error instanceof TomlError ? damagedFile(name, error.line, "not valid TOML") : error;
    }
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
