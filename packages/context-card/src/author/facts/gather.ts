import { basename, join } from "node:path";
import { noting } from "../../project/problems.js";
import { isFolder } from "../../project/root.js";
import { type CiFile, ciFiles } from "./ci.js";
import { goFacts, otherFacts, rustFacts } from "./compiled.js";
import { type Facts, present } from "./facts.js";
import { type Intent, intentOf } from "./faf.js";
import { makeFacts } from "./make.js";
import { nodeFacts } from "./node.js";
import { pythonFacts } from "./python.js";
import { Repository } from "./repository.js";

const LANDMARKS: [role: string, ...names: (string | RegExp)[]][] = [
  ["source code", "src"],
  ["commands", "cmd"],
  ["internal packages", "internal"],
  ["tests", "tests", "test", "__tests__"],
  ["examples", "examples"],
  ["scripts", "scripts"],
  ["documentation", "docs", "doc"],
  ["the overview", /^readme(?:\.\w+)?$/i],
  ["how to contribute", /^contributing(?:\.\w+)?$/i],
  ["the history of releases", /^changelog(?:\.\w+)?$/i],
];

export interface Gathered extends Required<Omit<Facts, "description">> {
  description: string | undefined;
  intent: Intent | undefined;
  landmarks: { name: string; role: string }[];
  ci: CiFile[];
  /** Such as `.env.example`. The real file is never opened or named: it differs between clones. */
  settingsTemplate: string | undefined;
  /** Manifests that could not be read, whose facts are missing. */
  problems: string[];
  /** Why project.faf was not used. Many such files do not parse, so this stops nothing. */
  notices: string[];
}

export async function gatherFacts(root: string): Promise<Gathered> {
  const repository = new Repository(root);
  const problems: string[] = [];
  const notices: string[] = [];
  const all: Facts[] = [];
  for (const read of [makeFacts, nodeFacts, pythonFacts, goFacts, rustFacts, otherFacts]) {
    all.push((await noting(problems, () => read(repository))) ?? {});
  }
  const members = all.flatMap((facts) => facts.members ?? []);
  return {
    name: present(...all.map(({ name }) => name))[0] ?? basename(root),
    description: present(...all.map(({ description }) => description))[0],
    stack: [...new Set(all.flatMap(({ stack = [] }) => stack))],
    commands: all.flatMap(({ commands = [] }) => commands),
    members,
    conventions: [
      ...all.flatMap(({ conventions = [] }) => conventions),
      ...present(
        repository.find(".editorconfig") && "`.editorconfig` sets indentation and line ends.",
        repository.find(".pre-commit-config.yaml") &&
          "pre-commit hooks are in `.pre-commit-config.yaml`.",
      ),
    ],
    intent: await noting(notices, () => intentOf(repository)),
    landmarks: LANDMARKS.flatMap(([role, ...names]) =>
      present(repository.find(...names))
        .filter((name) => !members.some(({ folder }) => folder === name))
        .map((name) => ({ name: isFolder(join(root, name)) ? `${name}/` : name, role })),
    ),
    ci: (await noting(problems, () => ciFiles(repository))) ?? [],
    settingsTemplate: repository.find(/^\.env\.(?:example|sample|template)$/),
    problems,
    notices,
  };
}
