import { memoryFile } from "../../support/corpus.js";
import { aliasBomb, filled, HARD_MARKDOWN, MIB, mebibytes, nested, TOO_DEEP } from "./inputs.js";
import { type Attempt, command, large, past, post, type Trial, tool, under } from "./trial.js";

const SERVER = "context-card";
const instructions = (text: () => string, args = {}): Attempt =>
  tool(
    SERVER,
    "read_agents_md",
    () => ({ "AGENTS.md": text() }),
    () => args,
  );
const card = (name: string, text: () => string): Attempt =>
  command(`${SERVER} card --stdout`, () => ({ [name]: text() }));
const memory = (text: () => string): Attempt =>
  tool(
    SERVER,
    "recall",
    () => ({ "project.fafm": text() }),
    () => ({ query: "ben" }),
  );
const imported = (text: () => string): Attempt =>
  command(`${SERVER} memory import notes.md`, () => ({ "notes.md": text() }));
const authored = (name: string, text: () => string): Attempt =>
  tool(SERVER, "author_agents_md", () => ({ [name]: text() }));
const identity = (text: () => string): Attempt =>
  tool(SERVER, "list_context_sources", () => ({ "agent.fafa": text() }));
const importing = (count: number, textOf: (n: number) => string, root: string): Attempt =>
  command(`${SERVER} card --stdout`, () => ({
    ...Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.md`, textOf(n)])),
    "AGENTS.md": root,
  }));

export const contextCard: Trial[] = [
  past(
    "AGENTS.md over 4 MiB",
    mebibytes(4),
    instructions(() => filled("a", 4 * MIB + 1)),
  ),
  past(
    "imports 9 deep",
    TOO_DEEP,
    importing(9, (n) => `@${n + 1}.md\n`, "@0.md\n"),
  ),
  past(
    "101 imports",
    /first 100/,
    importing(101, () => "a", Array.from({ length: 101 }, (_, n) => `@${n}.md\n\n`).join("")),
  ),
  ...HARD_MARKDOWN.flatMap(([name, unit]) => [
    under(
      `AGENTS.md, 1 MiB of ${name}, searched`,
      instructions(() => filled(unit, MIB), { query: "a" }),
    ),
    under(
      `AGENTS.md, 1 MiB of ${name}, drawn`,
      card("AGENTS.md", () => filled(unit, MIB)),
    ),
  ]),
  under(
    "AGENTS.md, 4 MiB of one-letter headings, searched",
    instructions(() => filled("# a\n", 4 * MIB), { query: "a" }),
  ),
  past(
    "memory over 64 MiB",
    mebibytes(64),
    memory(() => filled("#\n", 64 * MIB + 2)),
  ),
  past(
    "memory over 8 MiB that needs a full parse",
    mebibytes(8),
    memory(() => `memory: {facts: [${filled("{text: a},", 8 * MIB)}]}`),
  ),
  past(
    "memory with a billion aliases",
    /alias/i,
    memory(() => `${aliasBomb()}memory: {facts: *a8}`),
  ),
  under(
    "memory, 100,000 facts",
    memory(() => memoryFile(100_000)),
  ),
  large(
    "memory, 60 MiB of facts",
    memory(() => memoryFile(250_000)),
  ),
  under(
    "memory, 7 MiB that needs a full parse",
    memory(() => `memory: {facts: [${filled("{text: a},", 7 * MIB)}]}`),
  ),
  under(
    "memory, 1 MiB of `[`",
    memory(() => filled("[", MIB)),
  ),
  under(
    "memory, 60 MiB of blank lines",
    memory(() => memoryFile(1) + filled("\n", 60 * MIB)),
  ),
  past(
    "a fact over 32,000 characters",
    /32,?000/,
    tool(
      SERVER,
      "remember",
      () => ({}),
      () => ({ text: filled("a", 32_001) }),
    ),
  ),
  past(
    "a query over 2,000 characters",
    /2,?000/,
    tool(
      SERVER,
      "recall",
      () => ({}),
      () => ({ query: filled("a", 2001) }),
    ),
  ),
  past(
    "an import over 32 MiB",
    mebibytes(32),
    imported(() => filled("- a\n", 32 * MIB + 4)),
  ),
  under(
    "an import, 31 MiB of list items",
    imported(() => filled("- a\n", 31 * MIB)),
  ),
  past(
    "package.json over 1 MiB",
    mebibytes(1),
    authored("package.json", () => `{"name":"${filled("a", MIB)}"}`),
  ),
  under(
    "package.json 400,000 deep",
    authored("package.json", () => `{"scripts":${nested(400_000)}}`),
  ),
  under(
    "pyproject.toml 400,000 deep",
    authored("pyproject.toml", () => `a = ${nested(400_000)}`),
  ),
  under(
    "project.faf with a billion aliases",
    authored("project.faf", () => `${aliasBomb()}key_files: *a8`),
  ),
  past(
    "agent.fafa over 1 MiB",
    mebibytes(1),
    identity(() => filled("#\n", MIB + 2)),
  ),
  under(
    "agent.fafa, 1 MiB of `[`",
    identity(() => filled("[", MIB)),
  ),
  under(
    "agent.fafa, 1 MiB of list items",
    identity(() => `a: [${filled("a,", MIB - 10)}]`),
  ),
  past(
    "a message over 10 MiB on stdio",
    /10 MiB/,
    command(
      SERVER,
      () => ({}),
      {},
      () => filled("a", 11 * MIB),
    ),
  ),
  past(
    "a request over 4 MiB",
    /4 MiB|too large/i,
    post(SERVER, "/mcp", () => filled(" ", 4 * MIB + 1)),
  ),
  under(
    "a request 1,000,000 deep",
    post(
      SERVER,
      "/mcp",
      () =>
        `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"recall","arguments":{"tags":${nested(1e6)}}}}`,
    ),
  ),
];
