import { packageBuild } from "../../tsup.base.js";
import { modelPackage, packModel } from "./scripts/pack-model.js";

export default packageBuild({
  library: ["src/index.ts", "src/manifest.ts"],
  bin: "src/bin.ts",
  data: { write: packModel, packageFolder: modelPackage(".") },
});
