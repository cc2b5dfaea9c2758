// Which of CI's steps are checks that a contributor can run as they are written.

import { posix } from "node:path";
import { getOrInsert } from "../../collections.js";
import { credentialIn } from "../../text/credentials.js";
import type { Pipeline, Step } from "./step.js";

const MAX_COMMAND_LENGTH = 240;
const MAX_SCRIPT_LENGTH = 20_000;
// CI also deploys and prepares its machine. So a command is listed only if it is a known tool or a
// script of the project's, says that it builds or checks, and needs none of CI's variables.
const KNOWN_PROGRAM =
  /^(?:env )?(?:[A-Z_]+=\S* )*(?:\.?[\w.-]+\/\S+|npm|npx|pnpm|yarn|bunx?|node|deno|tsc|make|just|task|cargo(?:-\w+)?|go|golangci-lint|staticcheck|python3?|uvx?|poetry|pdm|hatch|pipenv|pytest|tox|nox|ruff|mypy|pyright|black|flake8|pre-commit|typos|mvn|gradle|bundle|rake|composer|mix|dotnet|swift|zig|dart|flutter|bash|sh)(?: |$)/;
const CHECKS =
  /(?:test|lint|check)s?(?![a-z])|\b(?:ci|build|compile|e2e|cov|coverage|verify|validate|vet|fmt|format|clippy|doc|docs|types|tsc|tox|nox|ruff|mypy|pyright|black|flake8|pre-commit|typos|rake|rspec|rubocop|jest|mocha|knip)\b/i;
const TESTS = /(?<!la)tests?(?![a-z])|\b(?:tox|nox|rake|rspec|jest|mocha|verify)\b/i;
const INSTALLS =
  /(?<![\w.])(?:install|setup|bootstrap)\b|^(?:npm|pnpm) (?:ci|i)\b|^(?:uv sync|yarn(?: --|$)|go (?:get|mod download)|cargo fetch|corepack|rustup)/;
const INSTALLS_DEPENDENCIES =
  /^(?:uv sync|(?:npm|pnpm|yarn|bun|bundle|poetry|pdm) (?:install|ci))\b/;
const INSTALLS_EXTRAS = / --(?:(?:all-|only-)?(?:group|extra)s?|with)\b/;
// These install the project outside the checkout, and later lines depend on that.
const INSTALLS_PROJECT = /^(?:make|\S*mvnw?) .*\binstall\b|^make install/;
const DEPLOYS = /publish|deploy|upload|\b(?:push|login|prod|production|sudo)\b|(?<!--)release/i;
// Shell syntax, another machine as target, and files that other jobs made.
const ONLY_IN_CI = /[$`|<>;&]|--target[= ]|dist\/\*|coverage (?:combine|report)/;
const NO_CHECK = /[:-]fix\b|--write\b|python3? -c /;
const NO_OP = /^(?:echo|set|ls|pwd)\b[^>]*$|--version$|^$/;
const REPORT_STEP = /^(?:print|show|output|display|upload|merge)\b/i;
// The variables that change what a check does. The rest serve CI's machine and its logs.
const MEANINGFUL_VARIABLE =
  /^(?:RUST(?:DOC)?FLAGS|TOX_?ENV|NOXSESSION|GOFLAGS|CGO_ENABLED|GOOS|GOARCH|NODE_OPTIONS|SKIP|RAILS_ENV|MIX_ENV|DJANGO_SETTINGS_MODULE|PYTHONPATH)$/;

const CI_SERVICE_VARIABLE = /^(?:GITHUB|GH|CODECOV|COVERALLS|TURBO|NX)_/;

export interface Check {
  command: string;
  folder?: string;
  needs: string[];
  /** Its job's install command, where the project's usual one would not be enough. */
  after?: string;
}

export interface CiFile extends Pick<Pipeline, "name" | "forSomePaths"> {
  checks: Check[];
  /** Steps that look like checks and cannot be run as written: their titles and scripts. */
  leftOut: string[];
}

export const runsTests = (text: string): boolean => TESTS.test(text);

/** What a change must pass. A check that two files run is listed once. */
export function checksIn(pipelines: readonly Pipeline[]): CiFile[] {
  const read = (keep: (pipeline: Pipeline, step: Step) => boolean): CiFile[] => {
    const seen = new Set<string>();
    // A command that also runs on an unusual toolchain is listed without it.
    const isUnusual = ({ steps }: Pipeline): number => +steps.every(({ needs }) => needs?.length);
    return pipelines
      .toSorted((one, other) => isUnusual(one) - isUnusual(other))
      .map((pipeline) => {
        const steps = pipeline.steps.filter((step) => keep(pipeline, step));
        return fileOf({ ...pipeline, steps }, seen);
      })
      .filter(({ checks, leftOut }) => checks.length + leftOut.length > 0);
  };
  // Prefer Linux steps that run before a merge: other systems repeat them, and later ones deploy.
  for (const keep of [
    (pipeline: Pipeline, step: Step) => !pipeline.afterMerge && !step.nonLinux,
    (pipeline: Pipeline) => !pipeline.afterMerge,
  ]) {
    const files = read(keep);
    if (files.length > 0) return files;
  }
  return read(() => true);
}

function fileOf({ name, forSomePaths, steps }: Pipeline, seen: Set<string>): CiFile {
  const file: CiFile = { name, forSomePaths, checks: [], leftOut: [] };
  const installsByJob = new Map<unknown, Map<string, string>>();
  for (const step of steps) {
    const installs = getOrInsert(installsByJob, step.job ?? step, () => new Map());
    if (REPORT_STEP.test(step.title ?? "")) continue;
    const checks = checksOf(step, installs);
    const words = `${step.title ?? ""} ${step.script}`;
    if (!checks && /test|lint|check(?!out|sum)/i.test(words)) file.leftOut.push(words);
    for (const { command, ...rest } of checks ?? []) {
      // A matrix repeats a command for each version.
      const key = `${rest.folder} ${command.replace(/\d[\d.]*/g, "0")}`;
      if (seen.has(key)) continue;
      seen.add(key);
      file.checks.push({ command: assignmentsOf(step) + command, ...rest });
    }
  }
  return file;
}

function assignmentsOf({ variables = {} }: Step): string {
  return Object.entries(variables)
    .filter(([name, value]) => MEANINGFUL_VARIABLE.test(name) && /^[\w .,:=/+-]+$/.test(value))
    .map(([name, value]) => `${name}=${value.includes(" ") ? `"${value}"` : value} `)
    .join("");
}

/**
 * Undefined if any line only works in CI, since the other lines may depend on it. `installs` keeps
 * the job's special install commands, by folder.
 */
function checksOf(step: Step, installs: Map<string, string>): Check[] | undefined {
  const { title = "", variables = {} } = step;
  const secrets = Object.keys(variables).filter(
    (name) => variables[name]?.includes("secrets.") && !CI_SERVICE_VARIABLE.test(name),
  );
  const needs = [...(step.needs ?? []), ...secrets];
  let folder = step.folder ?? ".";
  if (step.script.length > MAX_SCRIPT_LENGTH) return undefined;
  const checks: Check[] = [];
  for (const command of commandsOf(step)) {
    const entered = /^cd ([\w./-]+)$/.exec(command)?.[1];
    if (entered) folder = posix.join(folder, entered);
    if (INSTALLS_PROJECT.test(command) || hasOpenQuote(command)) return undefined;
    const inside = posix.normalize(folder).replace(/\/$/, "");
    const isSpecial = inside !== "." || INSTALLS_EXTRAS.test(command);
    if (isSpecial && INSTALLS_DEPENDENCIES.test(command) && runsLocally(command))
      installs.set(inside, command);
    if (entered || NO_OP.test(command) || INSTALLS.test(command)) continue;
    if (step.dependsOnJob || !/^(?!\.\.)[\w.][\w./ -]*$/.test(folder) || !runsLocally(command))
      return undefined;
    if (NO_CHECK.test(command) || !(CHECKS.test(command) || /test|lint|check/i.test(title)))
      continue;
    const after = installs.get(inside);
    checks.push({ command, folder: inside === "." ? undefined : inside, needs, after });
  }
  return checks;
}

function commandsOf({ script, variables = {} }: Step): string[] {
  // Uses a variable's declared value, though a later step may change it.
  const plain = (name: string): string | undefined =>
    Object.hasOwn(variables, name) && /^[\w .,:=/+-]{0,200}$/.test(variables[name] ?? "")
      ? variables[name]
      : undefined;
  return script
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !line.startsWith("#"))
    .join("\n")
    .replace(/ ?\\\n/g, " ")
    .replace(/\$(?:\{(\w+)\}|(\w+))/g, (whole, braced, bare) => plain(braced ?? bare) ?? whole)
    .split(/\n| && /)
    .map((line) =>
      line
        .replace(/ --shard[= ]\S+/, "")
        .replace(/ +/g, " ")
        .trim(),
    );
}

const hasOpenQuote = (line: string): boolean => /["']/.test(line.replace(/"[^"]*"|'[^']*'/g, ""));

const runsLocally = (line: string): boolean =>
  line.length <= MAX_COMMAND_LENGTH &&
  KNOWN_PROGRAM.test(line) &&
  !ONLY_IN_CI.test(line) &&
  !DEPLOYS.test(line) &&
  !credentialIn(line);
