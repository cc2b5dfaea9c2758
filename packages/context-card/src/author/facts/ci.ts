import { isObject } from "@mcp-cards/core";
import { credentialIn } from "../../memory/credentials.js";
import { field, itemsOf, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "./repository.js";

const MAX_COMMAND_LENGTH = 160;
// CI also deploys and prepares its machine. So a command is listed only if it is a known tool or a
// script of the project's, says that it builds or checks, and needs none of CI's variables.
const KNOWN_PROGRAM =
  /^(?:[A-Z_]+=\S* )*(?:\.?\.?\/?[\w.-]+\/\S+|npm|npx|pnpm|yarn|bunx?|node|deno|tsc|make|just|cargo|go|golangci-lint|python3?|uvx?|poetry|pdm|pip3?|pytest|tox|nox|ruff|mypy|black|flake8|mvn|gradle|bundle|dotnet|swift|zig|bash|sh)(?: |$)/;
const BUILDS_OR_CHECKS =
  /\b(?:install|ci|uv sync|build|compile|tests?|e2e|coverage|lint|(?:type)?check|verify|vet|fmt|format|clippy|tsc|pytest|tox|nox|ruff|mypy|black|flake8)\b/;
const SHIPS = /\$|publish|deploy|upload|\b(?:push|login|prod|production|sudo)\b|(?<!--)release/i;
// In a script with these, one line alone would mean something else.
const NEEDS_ITS_SCRIPT = /^(?:if|for|while|case|cd|pushd|export|source|\.) |<<|[{(|&]$/;

const hasOpenQuote = (line: string): boolean => /["']/.test(line.replace(/"[^"]*"|'[^']*'/g, ""));

const isForADesk = (line: string): boolean =>
  line.length <= MAX_COMMAND_LENGTH &&
  KNOWN_PROGRAM.test(line) &&
  BUILDS_OR_CHECKS.test(line) &&
  !SHIPS.test(line) &&
  !credentialIn(line);

export interface CiFile {
  name: string;
  commands: { command: string; folder: string | undefined }[];
}

interface Step {
  script: unknown;
  folder?: string;
}

export function ciFiles(repository: Repository): CiFile[] {
  const readers: [string[], (config: unknown) => Step[]][] = [
    [repository.glob([".github/workflows/*.{yml,yaml}"]), gitHubSteps],
    [repository.glob([".gitlab-ci.yml"]), gitLabSteps],
    [repository.glob([".circleci/config.yml"]), circleSteps],
  ];
  return readers
    .flatMap(([names, stepsOf]) =>
      names.map((name) => ({ name, commands: commandsIn(stepsOf(repository.yaml(name))) })),
    )
    .filter(({ commands }) => commands.length > 0);
}

const valuesOf = (map: unknown): unknown[] => (isObject(map) ? Object.values(map) : []);

function gitHubSteps(workflow: unknown): Step[] {
  const on = field(workflow, "on");
  const events = isObject(on) ? Object.keys(on) : linesOf(on);
  const onlyTags = field(on, "push", "tags") && !field(on, "push", "branches");
  if (!events.some((event) => event === "pull_request" || (event === "push" && !onlyTags)))
    return [];
  const defaultFolder = (owner: unknown): unknown =>
    field(owner, "defaults", "run", "working-directory");
  return valuesOf(field(workflow, "jobs"))
    .filter((job) => !field(job, "environment"))
    .flatMap((job) =>
      itemsOf(field(job, "steps")).map((step) => ({
        script: field(step, "run"),
        folder: lineOf(
          field(step, "working-directory") ?? defaultFolder(job) ?? defaultFolder(workflow),
        ),
      })),
    );
}

function gitLabSteps(config: unknown): Step[] {
  const jobs = Object.entries(isObject(config) ? config : {}).filter(
    ([name, job]) => !name.startsWith(".") && !field(job, "environment"),
  );
  return jobs.map(([, job]) => ({
    script: itemsOf(field(job, "script"))
      .filter((line) => typeof line === "string")
      .join("\n"),
  }));
}

function circleSteps(config: unknown): Step[] {
  return valuesOf(field(config, "jobs")).flatMap((job) =>
    itemsOf(field(job, "steps")).map((step) => ({
      script: field(step, "run", "command") ?? field(step, "run"),
      folder: lineOf(field(step, "run", "working_directory")),
    })),
  );
}

function commandsIn(steps: Step[]): CiFile["commands"] {
  const commands = steps.flatMap(({ script, folder }) => {
    if (typeof script !== "string" || folder?.includes("$")) return [];
    const lines = script
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => !line.startsWith("#"))
      .join("\n")
      .replace(/ ?\\\n/g, " ")
      .split("\n");
    if (lines.some((line) => NEEDS_ITS_SCRIPT.test(line) || hasOpenQuote(line))) return [];
    return lines.filter(isForADesk).map((command) => ({ command, folder }));
  });
  return [...new Map(commands.map((one) => [`${one.folder} ${one.command}`, one])).values()];
}
