import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["src/bin.ts", "src/check-registry.ts"],
  format: "esm",
  target: "node20",
  clean: true,
});
