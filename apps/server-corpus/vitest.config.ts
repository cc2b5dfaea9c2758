import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// These install servers from npm and conda-forge, so they run apart from `pnpm test`.
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  test: { include: ["runs/*.run.ts"], testTimeout: 900_000, maxWorkers: 1 },
});
