import { defineConfig } from "vitest/config";
import everyday from "../../vitest.config.js";

// These install from the registry, so they run apart from `pnpm test`, with npm's own settings.
export default defineConfig({
  resolve: everyday.resolve,
  test: {
    include: ["test/packages/*.slow.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    maxWorkers: 2,
  },
});
