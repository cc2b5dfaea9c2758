import { entriesOf, field, itemsOf, lineOf } from "../../project/values.js";
import type { Repository } from "../repository.js";
import { gitHubPipeline } from "./github.js";
import type { Pipeline, Step } from "./step.js";

export function pipelinesOf(repository: Repository): Pipeline[] {
  const whole = (pattern: string, stepsOf: (config: unknown) => Step[]): Pipeline[] =>
    repository.glob([pattern]).map((name) => ({ name, steps: stepsOf(repository.yaml(name)) }));
  return [
    ...repository
      .glob([".github/workflows/*.{yml,yaml}"])
      .map((name) => gitHubPipeline(repository, name)),
    ...whole(".gitlab-ci.yml", gitLabSteps),
    ...whole(".circleci/config.yml", circleSteps),
  ];
}

const variablesIn = (...maps: unknown[]): Record<string, string> =>
  Object.fromEntries(maps.flatMap(entriesOf).map(([name, value]) => [name, lineOf(value) ?? "$"]));

function gitLabSteps(config: unknown): Step[] {
  return entriesOf(config)
    .filter(
      ([name, job]) =>
        !name.startsWith(".") &&
        !field(job, "environment") &&
        lineOf(field(job, "allow_failure"))?.toLowerCase() !== "true" &&
        field(job, "when") !== "manual",
    )
    .map(([title, job]) => ({
      title,
      script: itemsOf(field(job, "script"))
        .filter((line) => typeof line === "string")
        .join("\n"),
      variables: variablesIn(field(config, "variables"), field(job, "variables")),
    }));
}

function circleSteps(config: unknown): Step[] {
  return entriesOf(field(config, "jobs")).flatMap(([, job]) =>
    itemsOf(field(job, "steps")).flatMap((step) => {
      const run = field(step, "run");
      const script = field(run, "command") ?? run;
      if (typeof script !== "string") return [];
      return {
        title: lineOf(field(run, "name")),
        script,
        folder: lineOf(field(run, "working_directory")),
        variables: variablesIn(field(job, "environment"), field(run, "environment")),
      };
    }),
  );
}
