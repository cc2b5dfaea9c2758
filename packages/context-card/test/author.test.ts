import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { draftBlock, refreshBlock } from "../src/author/author.js";
import { locateBlock, withMarkers } from "../src/author/block.js";
import { gatherFacts } from "../src/author/facts/gather.js";
import { project } from "./server.js";

const json = JSON.stringify;
async function commandsOf(files) {
  const { commands, members, problems } = await gatherFacts(tempFolder(files));
  expect(problems).toEqual([]);
  return [...commands.map(({ command }) => command), ...members.flatMap(({ test }) => test ?? [])];
}

describe("commands", () => {
  const workspace = (extra = {}) => ({
    "package.json": json({
      scripts: { test: "tap", mystery: "x" },
      workspaces: ["packages/*", "!packages/old"],
      ...extra,
    }),
    "packages/web/package.json": json({ name: "@a/web", scripts: { test: "x" } }),
    "packages/untested/package.json": json({ name: "untested" }),
    "packages/odd/package.json": json({ name: "a; rm -rf", scripts: { test: "x" } }),
    "packages/old/package.json": json({ name: "old", scripts: { test: "x" } }),
  });
  it.each([
    ["npm", workspace(), ["npm install", "npm run test", "npm run test --workspace @a/web"]],
    [
      "pnpm",
      { ...workspace(), "pnpm-workspace.yaml": "packages:\n  - packages/web\n" },
      ["pnpm install", "pnpm run test", "pnpm --filter @a/web run test"],
    ],
    [
      "yarn",
      { ...workspace({ packageManager: "yarn@4.0.0" }), "package-lock.json": "{}" },
      ["yarn install", "yarn run test", "yarn workspace @a/web run test"],
    ],
    [
      "bun",
      { ...workspace(), "bun.lock": "" },
      ["bun install", "bun run test", "bun run --filter @a/web test"],
    ],
    [
      "npm's placeholder",
      { "package.json": json({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) },
      ["npm install"],
    ],
    [
      "uv",
      {
        "uv.lock": "",
        "pyproject.toml": '[dependency-groups]\ndev = ["pytest>=8"]\n[tool.ruff]\n',
      },
      ["uv sync", "uv run pytest", "uv run pytest FILE::NAME", "uvx ruff check ."],
    ],
    [
      "poetry",
      { "pyproject.toml": '[tool.poetry.group.dev.dependencies]\nmypy = "*"\n' },
      ["poetry install", "poetry run mypy ."],
    ],
    [
      "extras",
      { "pyproject.toml": '[project.optional-dependencies]\ndev = ["pytest"]\ngpu = ["torch"]\n' },
      ['pip install -e ".[dev]"', "pytest", "pytest FILE::NAME"],
    ],
    ["Python without tests", { "pyproject.toml": '[project]\nname = "a"\n' }, ["pip install -e ."]],
    [
      "requirements",
      { "requirements.txt": "# pytest\nblack==24\n" },
      ["pip install -r requirements.txt", "black ."],
    ],
    [
      "Go",
      { "go.mod": "module a.example/b\ngo 1.22\n" },
      ["go build ./...", "go test ./...", "go test ./... -run NAME", "go vet ./...", "gofmt -w ."],
    ],
    [
      "a Go workspace",
      { "go.work": "use (\n\t./api // main\n)\n", "api/go.mod": "module api" },
      [
        "go build ./api/...",
        "go test ./api/...",
        "go test ./api/... -run NAME",
        "go vet ./api/...",
        "gofmt -w .",
        "go test ./api/...",
      ],
    ],
    [
      "a Cargo workspace",
      {
        "Cargo.toml": '[workspace]\nmembers = ["crates/*"]\n',
        "crates/a/Cargo.toml": '[package]\nname = "alpha"\n',
      },
      [
        "cargo build --workspace",
        "cargo test --workspace",
        "cargo test --workspace NAME",
        "cargo test -p alpha",
      ],
    ],
    [
      "a Makefile",
      {
        Makefile:
          "lint := no\nfmt: X = 1\ndefine T\ncheck:\nendef\n.PHONY: run\nbuild test: deps.txt ## both\n\trun: it\ninstall:\n",
      },
      ["make build", "make test"],
    ],
    [
      "a test script that watches",
      { "package.json": json({ scripts: { test: "tsc && vitest" } }) },
      ["npm install", "npm run test -- --run", 'npm run test -- --run FILE -t "NAME"'],
    ],
    [
      "tox under uv",
      { "uv.lock": "", "pyproject.toml": '[dependency-groups]\ndev = ["tox"]\n[tool.tox]\n' },
      ["uv sync", "uv run tox"],
    ],
    [
      "a crate that sets up Clippy and rustfmt",
      { "Cargo.toml": '[package]\nname = "a"\n[lints.clippy]\n', "rustfmt.toml": "" },
      ["cargo build", "cargo test", "cargo test NAME", "cargo clippy", "cargo fmt --all"],
    ],
    [
      "Maven's wrapper",
      { "pom.xml": "<project></project>", mvnw: "" },
      ["./mvnw package -DskipTests", "./mvnw verify", "./mvnw verify -Dtest=NAME"],
    ],
    [
      "RSpec",
      { Gemfile: "", ".rspec": "" },
      ["bundle install", "bundle exec rspec", 'bundle exec rspec FILE -e "NAME"'],
    ],
    ["nothing", { "README.md": "npm test" }, []],
  ])("for %s", async (_kind, files, expected) => expect(await commandsOf(files)).toEqual(expected));
});

describe("the draft", () => {
  const blockOf = async (files) => (await draftBlock(tempFolder(files))).block;

  it("tells a script that checks formatting from one that fixes it", async () => {
    const scripts = { format: "prettier --check .", "format:fix": "prettier --write ." };
    expect(await blockOf({ "package.json": json({ scripts }) })).toContain(
      "- Check formatting: `npm run format`\n- Fix formatting: `npm run format:fix`",
    );
    expect(await blockOf({ Makefile: "fmt:\n\tgofmt -l .\n" })).toContain(
      "Check formatting: `make fmt`",
    );
  });

  it("names the toolchain, the program and each package in its own words", async () => {
    const block = await blockOf({
      "Cargo.toml":
        '[package]\nname = "saw"\nrust-version.workspace = true\n[[bin]]\nname = "sw"\npath = "app/main.rs"\n[workspace]\nmembers = ["blade"]\n[workspace.package]\nrust-version = "1.80"\n',
      "app/main.rs": "",
      "blade/Cargo.toml": '[package]\nname = "blade"\ndescription = "Cuts @plan.md up. Quickly."\n',
      "rust-toolchain.toml": '[toolchain]\nchannel = "1.82.0"\n',
    });
    expect(block).toContain("Rust >=1.80");
    expect(block).toContain("**Toolchain:** `Rust 1.82.0` in `rust-toolchain.toml`");
    expect(block).toContain(
      "- `app/main.rs`: the `sw` program\n- `blade/` is `blade`: Cuts \\@plan.md up. (test:",
    );
  });

  it("is the same before and after a build", async () => {
    const files = { "package.json": json({ name: "a", bin: "dist/cli.js" }), "src/cli.ts": "" };
    expect(await blockOf(files)).toContain("`src/cli.ts`: the `a` program");
    expect(await blockOf({ ...files, "dist/cli.js": "" })).toBe(await blockOf(files));
  });

  it.each([
    [{ "AI_POLICY.md": "", "CONTRIBUTING.md": "No LLM text." }, "AI_POLICY.md"],
    [{ ".github/CONTRIBUTING.md": "Say so if you used an AI tool." }, ".github/CONTRIBUTING.md"],
    [{ "CONTRIBUTING.md": "Be kind." }, undefined],
  ])("points to rules on AI and states none of its own, case %#", async (files, policy) => {
    const block = await blockOf(files);
    expect(/## AI contributions\n\n.*`(.*)`/.exec(block)?.[1]).toBe(policy);
    expect(block).not.toMatch(/Guardrails|Never|Definition of Done/);
  });
});

describe("the tool", () => {
  it("drafts with the owner's intent, and touches nothing", async () => {
    const faf =
      "project:\n  goal: Sell things\nhuman_context:\n  who: Shoppers\n  why: Queues\nkey_files: [src/a.ts]\n";
    const { call, read } = await project({ "project.faf": faf, "AGENTS.md": "Mine." });
    expect((await call("author_agents_md")).text).toMatch(
      /^<!-- BEST \(project.faf \+ facts\)\. AGENTS.md already exists.* -->\n\n[\s\S]*Sell things\n\n\*\*Who it's for:\*\* Shoppers\n\n\*\*Why:\*\* Queues[\s\S]*- `src\/a.ts`/,
    );
    expect(read("AGENTS.md")).toBe("Mine.");
  });

  it("says which file it could not use", async () => {
    const { text, hints } = await (
      await project({ "project.faf": "a: [", "Cargo.toml": "\n[x" })
    ).call("author_agents_md");
    expect(text).toMatch(/^<!-- BETTER \(facts only\)\. No AGENTS.md/);
    expect(hints).toMatch(/Cargo.toml, line 2[\s\S]*project.faf, line 1/);
  });
});

describe("the block", () => {
  const manifest = { "package.json": json({ name: "a", scripts: { build: "x" } }) };
  const stateOf = async (root, write) => (await refreshBlock(root, { write })).state;

  it("is created, found current, found stale and refreshed", async () => {
    const root = tempFolder(manifest);
    expect([
      await stateOf(root, false),
      await stateOf(root, true),
      await stateOf(root, false),
    ]).toEqual(["no file", "no file", "current"]);
    writeFileSync(join(root, "bun.lock"), "");
    expect([
      await stateOf(root, false),
      await stateOf(root, true),
      await stateOf(root, false),
    ]).toEqual(["stale", "stale", "current"]);
  });

  it("leaves another tool's block, the encoding and the line ends alone", async () => {
    const theirs = Buffer.from(
      "\ufeff# Mine\r\n<!-- agents:from-facts:start -->\r\nx\r\n<!-- agents:from-facts:end -->\r\n",
      "utf16le",
    );
    const root = tempFolder({ ...manifest, "AGENTS.md": theirs });
    await stateOf(root, true);
    const written = readFileSync(join(root, "AGENTS.md"));
    expect(written.subarray(0, theirs.length)).toEqual(theirs);
    expect(written.toString("utf16le")).not.toMatch(/[^\r]\n|# AGENTS.md/);
    expect(await stateOf(root, false)).toBe("current");
  });

  it.each([
    [{ "AGENTS.md": "<!-- context-card:facts:start -->\nMine" }, "exactly one start marker"],
    [{ "AGENTS.md": `${withMarkers("a")}\nMine\n${withMarkers("b")}` }, "exactly one start marker"],
    [{ "AGENTS.md": "```\nopen" }, "ends inside a code block"],
    [{ "AGENTS.md": "Mine", "package.json": "{" }, "package.json"],
  ])("is not written in case %#", async (files, message) => {
    const root = tempFolder(files);
    await expect(stateOf(root, true)).rejects.toThrow(message);
    expect(readFileSync(join(root, "AGENTS.md"), "utf8")).toBe(files["AGENTS.md"]);
  });

  it("cannot be broken out of by a manifest", async () => {
    const root = tempFolder({
      "package.json": json({ name: "<!-- a", description: "<!-- context-card:facts:end -->\n```" }),
    });
    expect(locateBlock((await draftBlock(root)).block, "f").current).toMatch(/npm install/);
  });

  it("sets a name with any number of backticks as code", async () => {
    const name = `${"a`".repeat(200_000)}b`;
    const root = tempFolder({ "project.faf": `project:\n  goal: g\nkey_files:\n  - ${name}\n` });
    expect((await draftBlock(root)).block.includes(`- \`\` ${name} \`\``)).toBe(true);
  });

  it("changes no text outside its markers", () => {
    const around = fc
      .array(
        fc.constantFrom(
          "# T\n",
          "text\n",
          "\n",
          "- item\n",
          `\`\`\`\n${withMarkers("example")}\n\`\`\`\n`,
          "$& é\n",
        ),
      )
      .map((parts) => parts.join(""));
    fc.assert(
      fc.property(around, around, (before, after) => {
        expect(
          locateBlock(`${before}${withMarkers("old")}\n${after}`, "f").withBlock(
            withMarkers("new"),
          ),
        ).toBe(`${before}${withMarkers("new")}\n${after}`);
        expect(locateBlock(before, "f").withBlock(withMarkers("new")).startsWith(before)).toBe(
          true,
        );
      }),
    );
  });
});
