import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type ConnectOptions, connect, type Target } from "@mcp-cards/core/testing";
import { onTestFinished } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { contextCard } from "../src/index.js";

export async function connected(target: Target, options?: ConnectOptions) {
  const connection = await connect(target, options);
  onTestFinished(connection.close);
  return connection;
}

/** A client of a server in this process, on a new project that holds `files`. */
export async function project(files = {}, options?: ConnectOptions) {
  const root = tempFolder(files);
  const read = (name: string) => readFileSync(join(root, name), "utf8");
  return { root, read, ...(await connected(contextCard({ root }), options)) };
}

export const fafm = (...facts: object[]) =>
  `version: "1.1"\nlast_etched: "2020-01-01T00:00:00Z"\nmemory:\n  facts:\n${facts
    .flatMap((fact) =>
      Object.entries(fact).map(
        ([key, value], at) => `    ${at ? " " : "-"} ${key}: ${JSON.stringify(value)}\n`,
      ),
    )
    .join("")}`;

export const idsIn = (text: string) => [...text.matchAll(/^- \[(.*?)\]/gm)].map(([, id]) => id);
export const cursorIn = (text: string) => /cursor "(.*?)"/.exec(text)?.[1];

export const sample = {
  "AGENTS.md":
    "# Shop\n\nA shop.\n\n## Test\n\nRun the tests.\n\n### Unit\n\nQuick ones.\n\n## Style\n\nTabs.\n",
  "project.fafm": fafm({ text: "The port is 3000", id: "port", verification_status: "verified" }),
  "agent.fafa": [
    'version: "1.0"',
    "agent:",
    "  name: shop",
    "  displayName: The Shop",
    "  id: urn:air:Example.com:agent:shop",
    "  version: 1.10",
    "  vendor: Acme",
    "  status: beta",
    "  license: MIT",
    "  description: >-",
    "    Sells things",
    "    to people.",
    "capabilities:",
    "  - { name: Sell, type: tool }",
    "  - { type: tool }",
    "endpoints:",
    "  - { protocol: MCP }",
    "  - { protocol: a2a }",
    "",
  ].join("\n"),
};

export const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    stdio: "pipe",
  });

/** What is inside a reply's fence, or undefined if it has none. */
export const fenced = (text: string) =>
  /<<<BEGIN (\w+)>>>\n([\s\S]*)\n<<<END \1>>>/.exec(text)?.[2];
