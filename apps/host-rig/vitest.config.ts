import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// These install the hosts from the registry, so they run apart from `pnpm test`.
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  test: {
    include: ["journeys/*.journey.ts"],
    globalSetup: ["./src/install-programs.ts"],
    testTimeout: 600_000,
    maxWorkers: "100%",
  },
});
