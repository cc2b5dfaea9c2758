// What a project's package manifest says about it.
import { basename } from "node:path";
import { readJson, readManifest } from "../project/files.js";
import { readToml } from "../project/toml.js";
import { field, lineOf, linesOf } from "../project/values.js";
import type { Identity, IdentityReading } from "./identity.js";

type Reading = Required<Pick<IdentityReading, "identity" | "manifest">>;

const READERS: [source: string, mediaType: string, read: (root: string) => Identity][] = [
  ["package.json", "application/json", nodeIdentity],
  ["pyproject.toml", "application/toml", pythonIdentity],
  ["Cargo.toml", "application/toml", rustIdentity],
  ["go.mod", "text/plain", goIdentity],
];

/** From the first manifest that gives a name. */
export function manifestIdentity(root: string): Reading | undefined {
  // A private package.json is often just tooling for a project in another language.
  const isTooling = field(readJson(root, "package.json"), "private") === true;
  const readers = isTooling ? [...READERS.slice(1), ...READERS.slice(0, 1)] : READERS;
  for (const [source, mediaType, read] of readers) {
    const identity = read(root);
    if (identity.name) return { identity, manifest: { source, mediaType } };
  }
  return undefined;
}

const identityFrom = (text: (key: string) => string | undefined): Identity => ({
  name: text("name"),
  version: text("version"),
  license: text("license"),
  description: text("description"),
});

function nodeIdentity(root: string): Identity {
  const manifest = readJson(root, "package.json");
  return identityFrom((key) => lineOf(field(manifest, key, "type") ?? field(manifest, key)));
}

function pythonIdentity(root: string): Identity {
  const file = readToml(root, "pyproject.toml");
  const value = (key: string): unknown =>
    field(file, "project", key) ?? field(file, "tool", "poetry", key);
  const identity = identityFrom((key) => lineOf(value(key)));
  // `license.text` may hold a licence's whole text.
  const text = field(value("license"), "text");
  const named = typeof text === "string" && !text.trim().includes("\n") ? lineOf(text) : undefined;
  const classified = linesOf(value("classifiers")).find((one) => one.startsWith("License ::"));
  return { ...identity, license: identity.license ?? named ?? classified?.split(" :: ").at(-1) };
}

/** A key of a crate's `[package]`, which may be inherited from the workspace's manifest. */
export function crateValue(crate: unknown, workspace: unknown, key: string): string | undefined {
  const own = field(crate, "package");
  const inherits = own === undefined || field(own, key, "workspace") === true;
  return lineOf(inherits ? field(workspace, "workspace", "package", key) : field(own, key));
}

function rustIdentity(root: string): Identity {
  const file = readToml(root, "Cargo.toml");
  const identity = identityFrom((key) => crateValue(file, file, key));
  // A workspace has no name of its own.
  const isWorkspace = field(file, "workspace") !== undefined;
  return { ...identity, name: identity.name ?? (isWorkspace ? basename(root) : undefined) };
}

/** go.mod has no version, licence or description. */
function goIdentity(root: string): Identity {
  return { name: /^module\s+"?([^\s"]+)/m.exec(readManifest(root, "go.mod")?.text ?? "")?.[1] };
}
