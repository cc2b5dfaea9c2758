import { packageBuild } from "../../tsup.base.js";

export default packageBuild({ library: ["src/index.ts", "src/manifest.ts"], bin: "src/bin.ts" });
