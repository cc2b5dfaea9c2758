import { isObject } from "@mcp-cards/core";
import { entriesOf, field, lineOf, linesOf } from "../../project/values.js";
import type { Repository } from "../repository.js";
import { commandsWhere, compact, type Facts, type Program } from "./facts.js";

export function pythonFacts(repository: Repository, ci: string): Facts {
  if (!repository.find("pyproject.toml", "setup.py", "requirements.txt", "Pipfile", "pytest.ini"))
    return {};
  const project = repository.toml("pyproject.toml");
  const hasTable = (tool: string): boolean => field(project, "tool", tool) !== undefined;
  const manager =
    ["uv", "poetry", "pdm"].find((name) => repository.find(`${name}.lock`)) ??
    ["uv", "poetry", "pdm"].find(hasTable) ??
    (repository.find("Pipfile") && "pipenv");
  const requirements = compact(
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
  const usesPytest = uses("pytest", "pytest.ini", "conftest.py");
  const usesTox = hasTable("tox") || /^\[(?:tox|testenv)/m.test(repository.text("tox.ini") ?? "");
  const hooks = repository.text(".pre-commit-config.yaml") ?? "";
  const formatsWithRuff =
    field(project, "tool", "ruff", "format") ||
    /ruff[ -]format/.test(hooks + ci) ||
    (declared.has("ruff") && !uses("black"));
  // A tool that the project configures but does not depend on is not in its environment.
  const tool = (command: string): string => {
    if (declared.has(command.split(" ")[0] ?? "")) return run(command);
    return manager === "uv" ? `uvx ${command}` : command;
  };
  const members = repository.members(
    linesOf(field(project, "tool", "uv", "workspace", "members")),
    "pyproject.toml",
  );
  return {
    stack: compact(version ? `Python ${version}` : "Python", manager),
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
      [usesPytest, "test", run("pytest")],
      [usesPytest, "oneTest", run("pytest FILE::NAME")],
      [usesTox, usesPytest ? "check" : "test", tool("tox")],
      [ruff, "lint", tool("ruff check .")],
      [uses("flake8", ".flake8"), "lint", tool("flake8")],
      [
        // Without `files`, "mypy ." is a guess. Where there is CI, its own command is listed instead.
        uses("mypy", "mypy.ini", ".mypy.ini") && (!ci || field(project, "tool", "mypy", "files")),
        "types",
        run(field(project, "tool", "mypy", "files") ? "mypy" : "mypy ."),
      ],
      [uses("pyright", "pyrightconfig.json"), "types", run("pyright")],
      [uses("black"), "format", tool("black .")],
      [formatsWithRuff, "format", tool("ruff format .")],
    ),
    programs: programsOf(repository, project),
    members: members.map((folder) => {
      const member = field(repository.toml(`${folder}/pyproject.toml`), "project");
      const [name, description] = ["name", "description"].map((key) => lineOf(field(member, key)));
      return { folder, name, description };
    }),
  };
}

function programsOf(repository: Repository, project: unknown): Program[] {
  const scripts =
    field(project, "project", "scripts") ?? field(project, "tool", "poetry", "scripts");
  return entriesOf(scripts).flatMap(([name, target]) => {
    const module = lineOf(target)?.split(":")[0]?.replaceAll(".", "/");
    const path = ["src/", ""]
      .flatMap((top) => [`${top}${module}.py`, `${top}${module}/__init__.py`])
      .find((one) => repository.has(one));
    return path ? [{ path, name }] : [];
  });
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
  if (typeof value === "string") return compact(/^\s*([A-Za-z][\w.-]*)/.exec(value)?.[1]);
  if (Array.isArray(value)) return value.flatMap(namesIn);
  return entriesOf(value).flatMap(([key, inner]) =>
    Array.isArray(inner) ? namesIn(inner) : [key, ...(isObject(inner) ? namesIn(inner) : [])],
  );
}
