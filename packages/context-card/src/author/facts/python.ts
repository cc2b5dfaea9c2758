import { isObject } from "@mcp-cards/core";
import { field, lineOf, linesOf } from "../../project/values.js";
import { commandsWhere, type Facts, present } from "./facts.js";
import type { Repository } from "./repository.js";

export function pythonFacts(repository: Repository): Facts {
  if (!repository.find("pyproject.toml", "setup.py", "requirements.txt", "Pipfile", "pytest.ini"))
    return {};
  const project = repository.toml("pyproject.toml");
  const hasTable = (tool: string): boolean => field(project, "tool", tool) !== undefined;
  const manager =
    ["uv", "poetry", "pdm"].find((name) => repository.find(`${name}.lock`)) ??
    ["uv", "poetry", "pdm"].find(hasTable) ??
    (repository.find("Pipfile") && "pipenv");
  const requirements = present(
    repository.find("requirements.txt"),
    repository.find("requirements-dev.txt", "dev-requirements.txt"),
  );
  const declared = declaredPackages(repository, project, requirements);
  const uses = (tool: string, ...configs: string[]): boolean =>
    hasTable(tool) || declared.has(tool) || repository.find(...configs) !== undefined;
  const run = (command: string): string => (manager ? `${manager} run ${command}` : command);
  const isPackage =
    repository.find("setup.py") || field(project, "project") || field(project, "build-system");
  // No installer includes an extra unless it is named.
  const extras = ["dev", "test", "tests", "testing", "lint"].filter((extra) =>
    field(project, "project", "optional-dependencies", extra),
  );
  const naming = (flag: string): string => extras.map((extra) => ` ${flag} ${extra}`).join("");
  const installs: Record<string, string> = {
    uv: `uv sync${naming("--extra")}`,
    poetry: `poetry install${naming("--extras")}`,
    pdm: "pdm install",
    pipenv: "pipenv install --dev",
  };
  const ruff = uses("ruff", "ruff.toml", ".ruff.toml");
  const version = lineOf(field(project, "project", "requires-python"));
  const about = field(project, "project") ?? field(project, "tool", "poetry");
  const members = repository.members(
    linesOf(field(project, "tool", "uv", "workspace", "members")),
    "pyproject.toml",
  );
  return {
    name: lineOf(field(about, "name")),
    description: lineOf(field(about, "description")),
    stack: present(version ? `Python ${version}` : "Python", manager),
    commands: commandsWhere(
      [manager, "install", installs[manager ?? ""] ?? ""],
      [
        !manager && requirements.length > 0,
        "install",
        `pip install ${requirements.map((file) => `-r ${file}`).join(" ")}`,
      ],
      [
        !manager && isPackage,
        "install",
        `pip install -e ${extras.length > 0 ? `".[${extras}]"` : "."}`,
      ],
      [uses("pytest", "pytest.ini", "conftest.py"), "test", run("pytest")],
      [
        hasTable("tox") || /^\[(?:tox|testenv)/m.test(repository.text("tox.ini") ?? ""),
        "test",
        "tox",
      ],
      [ruff, "lint", run("ruff check .")],
      [uses("flake8", ".flake8"), "lint", run("flake8")],
      [
        uses("mypy", "mypy.ini", ".mypy.ini"),
        "types",
        run(field(project, "tool", "mypy", "files") ? "mypy" : "mypy ."),
      ],
      [uses("pyright", "pyrightconfig.json"), "types", run("pyright")],
      [uses("black"), "format", run("black .")],
      [field(project, "tool", "ruff", "format"), "format", run("ruff format .")],
    ),
    members: members.map((folder) => ({ folder })),
  };
}

/** In lower case, from every place where some installer keeps them. */
function declaredPackages(
  repository: Repository,
  project: unknown,
  requirements: string[],
): Set<string> {
  const lists = [
    field(project, "dependency-groups"),
    field(project, "project", "optional-dependencies"),
    field(project, "project", "dependencies"),
    field(project, "tool", "uv", "dev-dependencies"),
    field(project, "tool", "pdm", "dev-dependencies"),
    field(project, "tool", "poetry", "group"),
    field(project, "tool", "poetry", "dev-dependencies"),
    field(repository.toml("Pipfile"), "dev-packages"),
    ...requirements.map((file) => repository.text(file)?.split("\n")),
  ];
  return new Set(namesIn(lists).map((name) => name.toLowerCase()));
}

/** Package names in any nesting of requirement lists and of tables keyed by name. */
function namesIn(value: unknown): string[] {
  if (typeof value === "string") return present(/^\s*([A-Za-z][\w.-]*)/.exec(value)?.[1]);
  if (Array.isArray(value)) return value.flatMap(namesIn);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    Array.isArray(inner) ? namesIn(inner) : [key, ...(isObject(inner) ? namesIn(inner) : [])],
  );
}
