import { parse, TomlError } from "smol-toml";
import { readManifest } from "./files.js";
import { damagedFile } from "./parse-errors.js";

export function readToml(root: string, name: string): unknown {
  const text = readManifest(root, name)?.text.replace(/\r\n?/g, "\n");
  try {
    return text === undefined ? undefined : parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw error instanceof TomlError ? damagedFile(name, "not valid TOML", error.line) : error;
  }
}
