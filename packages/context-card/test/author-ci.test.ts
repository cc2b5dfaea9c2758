import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { draftBlock } from "../src/author/author.js";
import { checksIn } from "../src/author/ci/checks.js";

const CI = ".github/workflows/ci.yml";
const workflow = (jobs, rest = {}) => JSON.stringify({ on: ["pull_request"], jobs, ...rest });
const running = (...scripts) => ({ steps: scripts.map((run) => ({ run })) });

async function done(files) {
  const { block, problems } = await draftBlock(tempFolder(files));
  expect(problems).toEqual([]);
  const text = block.split("## Definition of Done")[1] ?? "";
  return { text, lines: [...text.matchAll(/^- (.*)$/gm)].map(([, line]) => line) };
}

describe("the Definition of Done", () => {
  it("is what CI runs, with its variables filled in", async () => {
    const { lines, text } = await done({
      "Cargo.toml": '[package]\nname = "a"\n',
      [CI]: `
on: pull_request
env: { TOOL: cargo, EXTRA: "", RUST_BACKTRACE: 1 }
jobs:
  test:
    runs-on: \${{ matrix.os }}
    strategy:
      matrix:
        os: [windows-latest, ubuntu-latest]
        include: [{ os: ubuntu-22.04, flags: --no-default-features }]
    steps:
      - run: sudo apt-get install x
      - run: cargo install helper
      - run: \${{ env.TOOL }} test $EXTRA \${{ matrix.flags || '--all-features' }}
      - { if: runner.os == 'Windows', run: cargo test --features windows }
      - { if: failure(), run: cargo test -- --nocapture }
      - { if: github.event_name == 'push', run: cargo build --release }
      - { continue-on-error: True, run: cargo clippy }
      - { run: cargo doc, env: { RUSTDOCFLAGS: -D warnings } }
      - run: cd fuzz && cargo check
      - run: cargo fmt --all --check
`,
    });
    expect(lines).toEqual([
      "`cargo test --all-features`",
      '`RUSTDOCFLAGS="-D warnings" cargo doc`',
      "`cargo check` in `fuzz`",
      "`cargo fmt --all --check`",
    ]);
    expect(text).not.toContain("not listed");
  });

  it("follows the project's own actions and workflows, and never watches", async () => {
    const { lines } = await done({
      "package.json": JSON.stringify({ scripts: { test: "vitest", "types:check": "tsc" } }),
      [CI]: workflow({
        a: { steps: [{ uses: "./.github/actions/prepare" }, { run: "pnpm test --shard=1/4" }] },
        b: { uses: "./.github/workflows/one.yml", with: { task: "types:check" } },
        c: { steps: [{ uses: "golangci/golangci-lint-action@v8" }] },
      }),
      ".github/actions/prepare/action.yml":
        "runs:\n  steps:\n    - run: pnpm install\n    - run: pnpm build",
      ".github/workflows/one.yml": workflow(
        { a: running(`pnpm \${{ inputs.task }}`) },
        { on: "workflow_call" },
      ),
    });
    expect(lines).toEqual([
      "`pnpm build`",
      "`pnpm test --run`",
      "`pnpm types:check`",
      "`golangci-lint run`",
    ]);
  });

  it("has each task of a matrix, one of its versions, and what a job needs", async () => {
    const { lines } = await done({
      [CI]: workflow({
        a: {
          strategy: { matrix: { task: ["lint", "py312", "py313"] } },
          services: { postgres: {} },
          env: { API_KEY: `\${{ secrets.KEY }}` },
          ...running(`tox -e \${{ matrix.task }}`),
        },
      }),
    });
    expect(lines).toEqual([
      "`tox -e lint` (needs `postgres`, `API_KEY`)",
      "`tox -e py312` (needs `postgres`, `API_KEY`)",
    ]);
  });

  it("leaves out what ships or needs CI's machine, and says that it did", async () => {
    const { lines, text } = await done({
      Makefile: "test:\n\tx\n",
      [CI]: workflow({
        a: running(
          "export A=$HOME\nmake test",
          'python -c "\nmake test\n"',
          "npm publish",
          "npx vercel build --prod",
          "aws s3 sync build s3://a",
          "make lint",
        ),
      }),
      ".github/workflows/after.yml": workflow(
        { a: running("make docs") },
        { on: { push: { branches: ["main"] } } },
      ),
    });
    expect(lines).toEqual(["`make lint`"]);
    expect(text).toContain(`not listed: see \`${CI}\`. For its tests, run \`make test\`.`);
  });

  it("has no step that fixes code, swaps dependencies or follows such a swap", async () => {
    const { lines, text } = await done({
      [CI]: workflow({
        a: running("npm run lint:fix", "cargo test", "cargo update -p test-kit", "cargo check"),
        b: { uses: "other/workflows/.github/workflows/lint.yml@v1" },
      }),
    });
    expect([lines, text.includes("not listed")]).toEqual([["`cargo test`"], true]);
  });

  it("names an install that a check needs beyond the usual one", async () => {
    const { lines } = await done({
      [CI]: workflow({
        a: running("uv sync --group typing", "uv run mypy"),
        b: running("uv sync", "uv run pytest", "cd web && npm ci", "cd web && npm test"),
      }),
    });
    expect(lines).toEqual([
      "`uv run mypy` after `uv sync --group typing`",
      "`uv run pytest`",
      "`npm test` in `web` after `npm ci`",
    ]);
  });

  it("reads GitLab's and CircleCI's files", async () => {
    const { lines } = await done({
      ".gitlab-ci.yml":
        "test:\n  script:\n    - !reference [.setup, test]\n    - pytest -q\nmaybe:\n  allow_failure: true\n  script: mypy\n.hidden:\n  script: tox",
      ".circleci/config.yml":
        "jobs:\n  a:\n    steps:\n      - checkout\n      - run: { command: go test ./... }",
    });
    expect(lines).toEqual(["`pytest -q`", "`go test ./...`"]);
  });

  it("claims no rule where there is no CI", async () => {
    expect((await done({ Makefile: "test:\n\tx\n" })).text).toContain(
      "no GitHub, GitLab or CircleCI checks. Its own are `make test`.",
    );
  });

  it("stops at a workflow that calls itself without end", async () => {
    const job = { uses: `./${CI}`, strategy: { matrix: { n: Array(200).fill("1") } } };
    const { problems } = await draftBlock(tempFolder({ [CI]: workflow({ job }) }));
    expect(problems).toEqual([expect.stringContaining("past the limit of")]);
  });

  it("never holds a command that a shell would expand or chain", () => {
    const words = [
      "make test",
      "npm run lint",
      " ",
      "\n",
      " && ",
      "$A",
      "`x`",
      "|",
      ";",
      '"',
      "\\",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...words)), (parts) => {
        const files = checksIn([{ name: "ci", steps: [{ script: parts.join("") }] }]);
        for (const { command } of files.flatMap(({ checks }) => checks))
          expect(command).toMatch(/^(?:make|npm) [^$`|;&\n]*$/);
      }),
    );
  });
});
