import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("./packages", import.meta.url)).replaceAll("\\", "/");

export default defineConfig({
  resolve: {
    // Tests import sibling packages from source, so coverage counts them. Commands run from dist/.
    alias: [
      { find: /^@mcp-cards\/([^/]+)\/manifest$/, replacement: `${packages}/$1/src/manifest.ts` },
      { find: /^@mcp-cards\/([^/]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@mcp-cards\/([^/]+)\/(.+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: {
    include: ["{packages,apps}/*/{src,test}/**/*.test.ts", "{examples,test}/**/*.test.ts"],
    globalSetup: ["./test/support/missing-programs.ts"],
    setupFiles: ["./test/support/setup.ts"],
    // Generous, because they only catch hangs. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: "100%",
    coverage: {
      enabled: Boolean(process.env.CI),
      include: ["{packages,apps}/*/src/**/*.ts"],
      exclude: ["**/*.test.ts", "apps/{bench,bundles,host-rig,server-corpus}/**"],
      reporter: ["text-summary", "html"],
      // Code that runs only inside a built command is tested but not counted.
      thresholds: { lines: 80, functions: 80, branches: 70 },
    },
  },
});
