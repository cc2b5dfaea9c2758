import { defineConfig } from "tsup";

// Bundled, so that it finds programs with the tests' own code.
export default defineConfig({
  entry: ["src/bench.ts", "src/drill.ts", "src/programs/*.ts"],
  format: "esm",
  target: "node20",
  // It takes only the servers' names from the launcher, and never loads their manifests.
  external: ["axe-core", "playwright-core", /\/manifest$/],
  clean: true,
});
