import { posix } from "node:path";
import { crateValue } from "../../identity/manifests.js";
import { field, itemsOf, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "../repository.js";
import { commandsWhere, type Facts, isPlainWord, type Program } from "./facts.js";

export function rustFacts(repository: Repository, ci: string): Facts {
  const manifest = repository.toml("Cargo.toml");
  if (manifest === undefined) return {};
  const isWorkspace = field(manifest, "workspace") !== undefined;
  const all = isWorkspace ? " --workspace" : "";
  const excluded = linesOf(field(manifest, "workspace", "exclude")).map((pattern) => `!${pattern}`);
  const folders = repository.members(
    [...linesOf(field(manifest, "workspace", "members")), ...excluded],
    "Cargo.toml",
  );
  const version = crateValue(manifest, manifest, "rust-version");
  const usesClippy =
    ci.includes("clippy") ||
    repository.find("clippy.toml", ".clippy.toml") ||
    field(field(manifest, "workspace", "lints") ?? field(manifest, "lints"), "clippy");
  const usesRustfmt = /cargo\b.* fmt\b/.test(ci) || repository.find(/^\.?rustfmt\.toml$/);
  return {
    stack: [version ? `Rust >=${version}` : "Rust", isWorkspace ? "Cargo workspace" : "Cargo"],
    commands: commandsWhere(
      [true, "build", `cargo build${all}`],
      [true, "test", `cargo test${all}`],
      [true, "oneTest", `cargo test${all} NAME`],
      [usesClippy, "lint", `cargo clippy${all}`],
      [usesRustfmt, "format", "cargo fmt --all"],
    ),
    programs: [".", ...folders].flatMap((folder) => programsOf(repository, folder)),
    members: folders.map((folder) => {
      const crate = repository.toml(`${folder}/Cargo.toml`);
      const name = lineOf(field(crate, "package", "name"));
      return {
        folder,
        name,
        description: crateValue(crate, manifest, "description"),
        test: name && isPlainWord(name) ? `cargo test -p ${name}` : undefined,
      };
    }),
  };
}

function programsOf(repository: Repository, folder: string): Program[] {
  const inside = (name: string): string => posix.join(folder, name);
  const crate = repository.toml(inside("Cargo.toml"));
  const declared = itemsOf(field(crate, "bin"));
  return (declared.length > 0 ? declared : [field(crate, "package")]).flatMap((target) => {
    const name = lineOf(field(target, "name"));
    const path = [lineOf(field(target, "path")) ?? `src/bin/${name}.rs`, "src/main.rs"]
      .map(inside)
      .find((one) => repository.has(one));
    return path ? [{ path, name }] : [];
  });
}
