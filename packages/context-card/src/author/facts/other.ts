import type { Repository } from "../repository.js";
import { commandsWhere, type Facts } from "./facts.js";

const LANGUAGE_OF_MANIFEST = {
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
