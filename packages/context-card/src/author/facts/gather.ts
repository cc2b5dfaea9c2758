import { basename, join } from "node:path";
import { isFolder } from "@mcp-cards/core/internal";
import { manifestIdentity } from "../../identity/manifests.js";
import { collectProblem } from "../../project/problems.js";
import { type CiFile, checksIn } from "../ci/checks.js";
import { pipelinesOf } from "../ci/pipelines.js";
import type { Pipeline } from "../ci/step.js";
import { Repository } from "../repository.js";
import { compact, type Facts } from "./facts.js";
import { type Intent, intentOf } from "./faf.js";
import { goFacts } from "./go.js";
import { gradleFacts, mavenFacts } from "./jvm.js";
import { makeFacts } from "./make.js";
import { nodeFacts } from "./node.js";
import { scriptsOf, withoutWatch } from "./node-scripts.js";
import { otherFacts } from "./other.js";
import { pinsOf } from "./pins.js";
import { aiPolicyOf } from "./policy.js";
import { pythonFacts } from "./python.js";
import { rubyFacts } from "./ruby.js";
import { rustFacts } from "./rust.js";

/** Each also gets the text of CI's scripts, which shows what tools the project really uses. */
const READERS: ((repository: Repository, ci: string) => Facts)[] = [
  makeFacts,
  nodeFacts,
  pythonFacts,
  goFacts,
  rustFacts,
  mavenFacts,
  gradleFacts,
  rubyFacts,
  otherFacts,
];

const STANDARD_PATHS: [role: string, ...names: (string | RegExp)[]][] = [
  ["source code", "src"],
  ["commands", "cmd"],
  ["internal packages", "internal"],
  ["tests", "tests", "test", "__tests__", "spec"],
  ["examples", "examples"],
  ["scripts", "scripts"],
  ["documentation", "docs", "doc"],
  ["the overview", /^readme(?:\.\w+)?$/i],
  ["how to contribute", /^contributing(?:\.\w+)?$/i],
  ["the history of releases", /^(?:changelog|changes|history)(?:\.\w+)?$/i],
];

export interface RepositoryFacts extends Required<Omit<Facts, "description">> {
  description: string | undefined;
  intent: Intent | undefined;
  standardPaths: { name: string; role: string }[];
  ci: CiFile[];
  /** The file with rules on AI contributions. */
  aiPolicy: string | undefined;
  /** Such as `.env.example`. The real file is never opened or named: it differs between clones. */
  settingsTemplate: string | undefined;
  /** Manifests that could not be read, whose facts are missing. */
  problems: string[];
  /** Why project.faf or a guide was not used. Many do not parse, so this stops nothing. */
  notices: string[];
}

export async function gatherFacts(root: string): Promise<RepositoryFacts> {
  const repository = new Repository(root);
  const problems: string[] = [];
  const notices: string[] = [];
  const pipelines = (await collectProblem(problems, () => pipelinesOf(repository))) ?? [];
  const scripts = pipelines.flatMap(({ steps }) => steps.map(({ script }) => script));
  const ci = [...new Set(scripts)].join("\n");
  const all: Facts[] = [
    (await collectProblem(problems, () => manifestIdentity(root)))?.identity ?? {},
  ];
  for (const read of READERS)
    all.push((await collectProblem(problems, () => read(repository, ci))) ?? {});
  const members = all.flatMap((facts) => facts.members ?? []);
  return {
    name: compact(...all.map(({ name }) => name))[0] ?? basename(root),
    description: compact(...all.map(({ description }) => description))[0],
    stack: [...new Set(all.flatMap(({ stack = [] }) => stack))],
    pins: [
      ...((await collectProblem(problems, () => pinsOf(repository))) ?? []),
      ...all.flatMap(({ pins = [] }) => pins),
      ...javaInCi(pipelines),
    ],
    commands: all.flatMap(({ commands = [] }) => commands),
    programs: all.flatMap(({ programs = [] }) => programs),
    members,
    conventions: [
      ...all.flatMap(({ conventions = [] }) => conventions),
      ...compact(
        repository.find(".editorconfig") && "`.editorconfig` sets indentation and line ends.",
        repository.find(".pre-commit-config.yaml") &&
          "pre-commit hooks are in `.pre-commit-config.yaml`.",
      ),
    ],
    intent: await collectProblem(notices, () => intentOf(repository)),
    standardPaths: STANDARD_PATHS.flatMap(([role, ...names]) =>
      compact(repository.find(...names))
        .filter((name) => !members.some(({ folder }) => folder === name))
        .map((name) => ({ name: isFolder(join(root, name)) ? `${name}/` : name, role })),
    ),
    ci: (await collectProblem(problems, () => checksOf(repository, pipelines))) ?? [],
    aiPolicy: await collectProblem(notices, () => aiPolicyOf(repository)),
    settingsTemplate: repository.find(/^\.env\.(?:example|sample|template)$/),
    problems: [...new Set(problems)],
    notices,
  };
}

/** A pom names the Java that it compiles for, which may be too old to build with. */
const javaInCi = (pipelines: Pipeline[]): string[] =>
  compact(...pipelines.map(({ toolchains }) => toolchains?.java))
    .slice(0, 1)
    .map((version) => `\`Java ${version}\` in CI`);

/** CI has no terminal, so there a test script that watches ends by itself. */
function checksOf(repository: Repository, pipelines: Pipeline[]): CiFile[] {
  return checksIn(pipelines).map((file) => ({
    ...file,
    checks: file.checks.map((check) => {
      const manifest = repository.json(compact(check.folder, "package.json").join("/"));
      return { ...check, command: withoutWatch(check.command, scriptsOf(manifest)) };
    }),
  }));
}
