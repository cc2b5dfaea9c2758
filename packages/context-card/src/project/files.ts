import { join, relative, sep } from "node:path";
import { jsonFaultAt, UserError } from "@mcp-cards/core";
import { readText } from "@mcp-cards/core/files";
import { findEntry, isInside, realPathOf } from "@mcp-cards/core/internal";
import { syntaxError } from "./parse-errors.js";

export const MAX_MANIFEST_BYTES = 2 ** 20;

export interface ProjectFile {
  /** Relative to the project, with forward slashes, spelt as on disk. */
  name: string;
  /** Where it really is. Always inside the project. */
  path: string;
}

export const relativeName = (root: string, path: string): string =>
  relative(root, path).split(sep).join("/");

/** The project's file `name`, in any letter case, or undefined. */
export function findFile(root: string, name: string): ProjectFile | undefined {
  const found = name
    .split("/")
    .reduce<string | undefined>((folder, part) => folder && findEntry(folder, part), root);
  return found ? requireInside(root, found) : undefined;
}

/** The file to write as `name`: the one that is there, or else a new one. */
export function fileToWrite(root: string, name: string): ProjectFile {
  return findFile(root, name) ?? requireInside(root, join(root, name));
}

/** A cloned repository may hold links to anywhere, so none is followed out of the project. */
export function requireInside(root: string, path: string): ProjectFile {
  const file = { name: relativeName(root, path), path: realPathOf(path) };
  if (isInside(root, file.path)) return file;
  throw new UserError({
    code: "outside_project",
    message: `${file.name} leads outside the project, so it is not used.`,
    next: "Keep the file itself inside the project.",
  });
}

/** A small file's text with the name it has on disk, or undefined when it is not there. */
export function readManifest(
  root: string,
  name: string,
): { name: string; text: string } | undefined {
  const file = findFile(root, name);
  const read = file && readText(file.path, { maxBytes: MAX_MANIFEST_BYTES, name: file.name });
  return read && { name: file.name, text: read.text };
}

/** An empty file reads as a missing one. */
export function readJson(root: string, name: string): unknown {
  const file = readManifest(root, name);
  if (!file?.text.trim()) return undefined;
  try {
    return JSON.parse(file.text);
  } catch (error) {
    throw syntaxError(file.name, file.text, "JSON", { offset: jsonFaultAt(file.text, error) });
  }
}
