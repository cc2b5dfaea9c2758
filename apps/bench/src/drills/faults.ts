import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { postgresFolder } from "../../../../test/support/programs.js";
import { setting } from "../support/choice.js";
import { repository } from "../support/places.js";

/** The test files whose length follows DRILL_FACTOR. */
function faultTests(): string[] {
  const packages = join(repository, "packages");
  return readdirSync(packages, { withFileTypes: true })
    .filter(
      (entry) => entry.isDirectory() && readdirSync(join(packages, entry.name)).includes("test"),
    )
    .map(({ name }) => join(packages, name, "test"))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => file.endsWith(".test.ts"))
    .filter((file) => readFileSync(file, "utf8").includes("support/drill.js"));
}

/** Runs the suite's own fault tests, many times as long. */
export function faults(): boolean {
  const factor = Math.ceil(setting("DRILL_FACTOR", 10));
  const files = faultTests();
  if (files.length === 0) throw new Error("No test imports test/support/drill.ts.");
  if (!postgresFolder)
    console.error("PostgreSQL's drills are skipped. Install it, or set POSTGRES_BIN.");
  const vitest = join(repository, "node_modules/vitest/vitest.mjs");
  const flags = ["--maxWorkers=1", "--reporter=verbose", "--coverage.enabled=false"];
  const { status } = spawnSync(
    process.execPath,
    [vitest, "run", ...files, ...flags, `--testTimeout=${120_000 * factor}`],
    { cwd: repository, env: { ...process.env, DRILL_FACTOR: String(factor) }, stdio: "inherit" },
  );
  return status === 0;
}
