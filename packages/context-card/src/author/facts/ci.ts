import { credentialIn } from "../../memory/credentials.js";
import { field, isFields, itemsOf, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "./repository.js";

const MAX_COMMAND_LENGTH = 160;
// What needs CI's own variables, prepares its machine or ships something is not for an agent to run.
const NOT_FOR_A_DESK =
  /\$|\b(?:sudo|apt|apt-get|apk|brew|curl|wget|echo|publish|deploy|push|upload|login)\b|(?<![-\w])release\b|^(?:#|set |export |git )/;
// In a script with these, one line alone would mean something else.
const NEEDS_ITS_SCRIPT = /^\s*(?:if|for|while|case|cd|pushd|export|source|\.)\s|<<|[{(|&]\s*$/m;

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

const valuesOf = (map: unknown): unknown[] => (isFields(map) ? Object.values(map) : []);

function gitHubSteps(workflow: unknown): Step[] {
  const on = field(workflow, "on");
  const events = isFields(on) ? Object.keys(on) : linesOf(on);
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
  const jobs = Object.entries(isFields(config) ? config : {}).filter(
    ([name, job]) => !name.startsWith(".") && !field(job, "environment"),
  );
  return jobs.map(([, job]) => ({
    script: itemsOf(field(job, "script"))
      .flat()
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
      .replace(/ *\\\n\s*/g, " ")
      .trim()
      .split("\n");
    if (lines.length > 1 && NEEDS_ITS_SCRIPT.test(script)) return [];
    return lines
      .map((line) => line.trim())
      .filter(
        (line) =>
          line &&
          line.length <= MAX_COMMAND_LENGTH &&
          !NOT_FOR_A_DESK.test(line) &&
          !credentialIn(line),
      )
      .map((command) => ({ command, folder }));
  });
  return [...new Map(commands.map((one) => [`${one.folder} ${one.command}`, one])).values()];
}
