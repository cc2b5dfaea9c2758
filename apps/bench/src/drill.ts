// `pnpm drill [NAME…]` tries to break the built commands, and exits with 1 if it does.
import { faults } from "./drills/faults.js";
import { limits } from "./drills/limits.js";
import { chosen } from "./support/choice.js";

let hasFailed = false;
for (const [, drill] of chosen({ faults, limits }, process.argv.slice(2)))
  if (!(await drill())) hasFailed = true;
process.exit(hasFailed ? 1 : 0);
