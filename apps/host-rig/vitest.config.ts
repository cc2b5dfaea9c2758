import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// These install the hosts from the registry, so they run apart from `pnpm test`.
export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  test: {
    include: ["journeys/*.journey.ts"],
    globalSetup: ["./src/install-programs.ts"],
    testTimeout: 600_000,
    // The hosts have start-up timeouts of their own, which a busy machine can pass.
    retry: process.env.CI ? 1 : 0,
    maxWorkers: "100%",
  },
});
