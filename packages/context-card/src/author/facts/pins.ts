// The toolchain versions that version managers read.
import { codeSpan } from "@mcp-cards/core";
import { entriesOf, field, lineOf } from "../../project/values.js";
import type { Repository } from "../repository.js";

const TOOL_OF_FILE = {
  ".nvmrc": "Node.js",
  ".node-version": "Node.js",
  ".python-version": "Python",
  ".ruby-version": "Ruby",
  ".java-version": "Java",
  ".go-version": "Go",
};

export function pinsOf(repository: Repository): string[] {
  const linesIn = (file: string): string[] =>
    (repository.text(file) ?? "").split("\n").flatMap((line) => lineOf(line.split("#")[0]) ?? []);
  const rust = repository.find("rust-toolchain.toml", "rust-toolchain");
  const mise = repository.find("mise.toml", ".mise.toml");
  const tools = mise && field(repository.toml(mise), "tools");
  const pins: [file: string, tool: string | undefined, version: string | undefined][] = [];
  for (const [file, tool] of Object.entries(TOOL_OF_FILE))
    pins.push([file, tool, linesIn(file)[0]]);
  if (rust) {
    const channel = /^channel *= *["']([^"']+)/m.exec(linesIn(rust).join("\n"))?.[1];
    pins.push([rust, "Rust", channel ?? linesIn(rust)[0]]);
  }
  for (const line of linesIn(".tool-versions"))
    pins.push([".tool-versions", line.split(" ")[0], line.split(" ")[1]]);
  for (const [tool, version] of entriesOf(tools)) pins.push([mise ?? "", tool, lineOf(version)]);
  return pins.flatMap(([file, tool, version]) =>
    version && /^[\w./*-]{1,40}$/.test(version)
      ? `${codeSpan(`${tool} ${version}`)} in ${codeSpan(file)}`
      : [],
  );
}
