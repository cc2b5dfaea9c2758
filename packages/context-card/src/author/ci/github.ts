// The steps that GitHub Actions runs for a pull request.
import { isObject } from "@mcp-cards/core";
import { damagedFile } from "../../project/parse-errors.js";
import { entriesOf, field, itemsOf, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "../repository.js";
import { evaluateCondition, interpolate, type Scope } from "./expressions.js";
import { expandMatrix } from "./matrix.js";
import type { Pipeline, Step } from "./step.js";

const MAX_NESTING = 4;
const MAX_STEPS = 50_000;

type Input = (name: string) => string | undefined;

/** Actions that only run a command. */
const COMMAND_OF_ACTION: Record<string, (input: Input) => string> = {
  "actions-rs/cargo": (input) => `cargo ${input("command")} ${input("args") ?? ""}`,
  "astral-sh/ruff-action": (input) => `ruff ${input("args") ?? "check"} ${input("src") ?? ""}`,
  "crate-ci/typos": (input) => `typos ${input("files") ?? ""}`,
  "golangci/golangci-lint-action": (input) => `golangci-lint run ${input("args") ?? ""}`,
  "pre-commit/action": (input) => `pre-commit run ${input("extra_args") ?? "--all-files"}`,
  "psf/black": (input) => `black ${input("options") ?? "--check --diff"} ${input("src") ?? "."}`,
};
// What follows such a step tests something other than the project as it is checked out.
const SWAPS_DEPENDENCIES =
  /\b(?:pip uninstall|uv pip install (?!.*(?:-r|-e) ).*(?:\/|==|--no-index)|uv add|cargo (?:\+\S+ )?update)|--no-save/;
const USUAL_SETUP = /^(?:node|python|go|java|ruby|dotnet|uv|bun|deno|gradle|pdm|zig|rust.*)$/;

export function gitHubPipeline(repository: Repository, name: string): Pipeline {
  const on = field(repository.yaml(name), "on");
  const events = isObject(on) ? Object.keys(on) : linesOf(on);
  const branches = linesOf(field(on, "push", "branches"));
  const onPush = events.includes("push") && (branches.length > 0 || !field(on, "push", "tags"));
  const beforeMerge =
    events.includes("pull_request") ||
    events.includes("merge_group") ||
    (onPush && branches.every((branch) => /^\*+$|^!/.test(branch)));
  const reader = new WorkflowReader(repository, name);
  return {
    name,
    steps: beforeMerge || onPush ? reader.workflow(name, {}, 0) : [],
    afterMerge: !beforeMerge,
    forSomePaths: field(on, "pull_request", "paths") !== undefined,
    toolchains: reader.toolchains,
  };
}

const interpolateMap = (map: unknown, scope: Scope): Record<string, string> =>
  Object.fromEntries(
    entriesOf(map).map(([key, one]) => [key, interpolate(lineOf(one) ?? "", scope)]),
  );
const defaultsOf = (inputs: unknown): Scope["inputs"] =>
  Object.fromEntries(entriesOf(inputs).map(([key, input]) => [key, field(input, "default") ?? ""]));
const withEnv = (scope: Scope, owner: unknown): Scope => ({
  ...scope,
  env: { ...scope.env, ...interpolateMap(field(owner, "env"), scope) },
});
const isEnforced = (owner: unknown, scope: Scope): boolean =>
  evaluateCondition(field(owner, "if"), scope) !== false &&
  evaluateCondition(field(owner, "continue-on-error"), scope) !== true;
const actionOf = (step: unknown): string => lineOf(field(step, "uses"))?.split("@")[0] ?? "";
const localPath = (uses: string): string | undefined => /^[.$]\/(.+?)\/?$/.exec(uses)?.[1];

/** Such a job compares two versions, or builds another project. */
const checksOutOtherCode = (step: unknown): boolean =>
  actionOf(step) === "actions/checkout" &&
  (field(step, "with", "path") !== undefined || /base/.test(`${field(step, "with", "ref")}`));

class WorkflowReader {
  readonly toolchains: Record<string, string> = {};
  #visits = 0;

  constructor(
    private readonly repository: Repository,
    private readonly name: string,
  ) {}

  workflow(name: string, given: Scope["inputs"], depth: number): Step[] {
    const file = this.repository.yaml(name);
    const inputs = { ...defaultsOf(field(file, "on", "workflow_call", "inputs")), ...given };
    const scope = withEnv({ matrix: {}, env: {}, inputs }, file);
    return entriesOf(field(file, "jobs")).flatMap(([, job]) =>
      field(job, "environment") ? [] : this.#job(job, file, scope, depth),
    );
  }

  #job(job: unknown, file: unknown, outer: Scope, depth: number): Step[] {
    const listed = itemsOf(field(job, "steps"));
    const needs = [
      ...entriesOf(field(job, "services")).map(([service]) => service),
      ...listed
        .flatMap((step) => /\/setup-([\w-]+)$/.exec(actionOf(step))?.[1] ?? [])
        .filter((tool) => !USUAL_SETUP.test(tool)),
    ];
    const folder = [job, file]
      .map((owner) => lineOf(field(owner, "defaults", "run", "working-directory")))
      .find(Boolean);
    const legs = expandMatrix(field(job, "strategy", "matrix"));
    const runs = (legs ?? [{ values: undefined, isExtra: false }]).flatMap((leg) => {
      this.#count();
      const known = { ...outer, matrix: leg.values };
      const machine = interpolate(linesOf(field(job, "runs-on")).join(" "), known);
      const os = /windows/i.test(machine) ? "Windows" : /macos/i.test(machine) ? "macOS" : "Linux";
      const scope = withEnv({ ...known, runner: { os } }, job);
      return isEnforced(job, scope)
        ? [{ scope, isExtra: leg.isExtra, nonLinux: os !== "Linux" }]
        : [];
    });
    const called = localPath(actionOf(job));
    const chosen = runs.some((run) => !run.nonLinux) ? runs.filter((run) => !run.nonLinux) : runs;
    if (called) {
      return chosen.flatMap(({ scope }) =>
        depth < MAX_NESTING
          ? this.workflow(called, interpolateMap(field(job, "with"), scope), depth + 1)
          : [],
      );
    }
    // Another repository's workflow cannot be read, but its name may show that it runs checks.
    if (/\b(?:ci|tests?|lint|checks?|quality)\b/.test(actionOf(job)) && chosen.length > 0)
      return [{ title: "checks", script: actionOf(job), dependsOnJob: true }];
    let isPortable = !listed.some(checksOutOtherCode);
    return listed.flatMap((step) => {
      const found: Step[] = [];
      for (const { scope, isExtra, nonLinux } of chosen) {
        if (isExtra && found.length > 0) break;
        for (const one of this.#step(step, scope, folder, depth)) {
          const dependsOnJob = !isPortable || SWAPS_DEPENDENCIES.test(one.script);
          found.push({ ...one, job, needs, nonLinux, dependsOnJob });
        }
      }
      isPortable &&= !found.some(({ dependsOnJob }) => dependsOnJob);
      return found;
    });
  }

  #step(step: unknown, outer: Scope, defaultFolder: string | undefined, depth: number): Step[] {
    this.#count();
    const scope = withEnv(outer, step);
    if (!isEnforced(step, scope)) return [];
    const action = actionOf(step);
    const inputs = interpolateMap(field(step, "with"), scope);
    const tool = /\/setup-(\w+)$/.exec(action)?.[1];
    const version = inputs[`${tool}-version`];
    if (tool && version && /^\d[\w.]*$/.test(version)) this.toolchains[tool] ??= version;
    const local = localPath(action);
    if (local && depth < MAX_NESTING) {
      const file =
        this.repository.yaml(`${local}/action.yml`) ?? this.repository.yaml(`${local}/action.yaml`);
      const inner = { ...scope, inputs: { ...defaultsOf(field(file, "inputs")), ...inputs } };
      return itemsOf(field(file, "runs", "steps")).flatMap((one) =>
        this.#step(one, inner, undefined, depth + 1),
      );
    }
    const script = Object.hasOwn(COMMAND_OF_ACTION, action)
      ? COMMAND_OF_ACTION[action]?.((name) => inputs[name])
      : field(step, "run");
    if (typeof script !== "string") return [];
    const folder = action
      ? inputs["working-directory"]
      : (lineOf(field(step, "working-directory")) ?? defaultFolder);
    return [
      {
        title: lineOf(field(step, "name")),
        script: interpolate(script, scope),
        folder: folder && interpolate(folder, scope),
        variables: scope.env,
      },
    ];
  }

  #count(): void {
    if (++this.#visits > MAX_STEPS)
      throw damagedFile(this.name, `it expands past the limit of ${MAX_STEPS} steps`);
  }
}
