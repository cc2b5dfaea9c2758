// Languages whose one standard tool has the same commands in every project.
import { field, lineOf, linesOf } from "../../project/values.js";
import { commandsWhere, type Facts, isPlainWord, present } from "./facts.js";
import type { Repository } from "./repository.js";

export function goFacts(repository: Repository): Facts {
  const module = repository.text("go.mod");
  const work = repository.text("go.work")?.replace(/\/\/.*/g, "");
  if (module === undefined && work === undefined) return {};
  const used = [...(work ?? "").matchAll(/^use[ \t]*(?:\(([^()]*)\)|(\S+))/gm)].flatMap(
    ([, block, one]) => (block ?? one ?? "").split(/\s+/),
  );
  const folders = repository.members(present(...used), "go.mod").filter(isPlainWord);
  // `./...` does not reach a workspace's other modules.
  const packages = present(
    module !== undefined && "./...",
    ...folders.map((folder) => `./${folder}/...`),
  ).join(" ");
  const version = /^go\s+(\d\S*)/m.exec(module ?? work ?? "")?.[1];
  return {
    name: /^module\s+"?([^\s"]+)/m.exec(module ?? "")?.[1],
    stack: [version ? `Go ${version}` : "Go"],
    commands: commandsWhere(
      [packages, "build", `go build ${packages}`],
      [packages, "test", `go test ${packages}`],
      [packages, "lint", `go vet ${packages}`],
      [repository.find(/^\.golangci\./), "lint", "golangci-lint run"],
    ),
    members: folders.map((folder) => ({ folder, test: `go test ./${folder}/...` })),
  };
}

export function rustFacts(repository: Repository): Facts {
  const manifest = repository.toml("Cargo.toml");
  if (manifest === undefined) return {};
  const isWorkspace = field(manifest, "workspace") !== undefined;
  const all = isWorkspace ? " --workspace" : "";
  const excluded = linesOf(field(manifest, "workspace", "exclude")).map((pattern) => `!${pattern}`);
  const folders = repository.members(
    [...linesOf(field(manifest, "workspace", "members")), ...excluded],
    "Cargo.toml",
  );
  return {
    name: lineOf(field(manifest, "package", "name")),
    description: lineOf(field(manifest, "package", "description")),
    stack: ["Rust", isWorkspace ? "Cargo workspace" : "Cargo"],
    commands: [
      { purpose: "build", command: `cargo build${all}` },
      { purpose: "test", command: `cargo test${all}` },
      { purpose: "lint", command: `cargo clippy${all}` },
      ...commandsWhere([
        repository.find("rustfmt.toml", ".rustfmt.toml"),
        "format",
        "cargo fmt --all",
      ]),
    ],
    members: folders.map((folder) => {
      const name = lineOf(field(repository.toml(`${folder}/Cargo.toml`), "package", "name"));
      return {
        folder,
        name,
        test: name && isPlainWord(name) ? `cargo test -p ${name}` : undefined,
      };
    }),
  };
}

const LANGUAGE_OF_MANIFEST = {
  Gemfile: "Ruby",
  "pom.xml": "Maven",
  "build.gradle": "Gradle",
  "build.gradle.kts": "Gradle",
  "Package.swift": "Swift",
  "build.zig": "Zig",
  "pubspec.yaml": "Dart",
};

/** These are named, but have commands only where their manifest shows them. */
export function otherFacts(repository: Repository): Facts {
  const zig = repository.text("build.zig");
  return {
    stack: Object.entries(LANGUAGE_OF_MANIFEST).flatMap(([manifest, language]) =>
      repository.find(manifest) ? language : [],
    ),
    commands: commandsWhere(
      [zig, "build", "zig build"],
      [zig?.includes('step("test"'), "test", "zig build test"],
    ),
  };
}
