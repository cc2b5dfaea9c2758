// `pnpm bench [NAME…]` prints a Markdown table of our figures beside the peers', from one run.
import { cpus, loadavg } from "node:os";
import { contention } from "./benchmarks/contention.js";
import { growth } from "./benchmarks/growth.js";
import { hook } from "./benchmarks/hook.js";
import { launch } from "./benchmarks/launch.js";
import { meaning } from "./benchmarks/meaning.js";
import { memory } from "./benchmarks/memory.js";
import { ranking } from "./benchmarks/ranking.js";
import { scale } from "./benchmarks/scale.js";
import { sends } from "./benchmarks/sends.js";
import { chosen } from "./support/choice.js";
import { TABLE_HEAD, tableRow } from "./support/report.js";

const benchmarks = chosen({
  launch,
  hook,
  memory,
  meaning,
  growth,
  ranking,
  sends,
  contention,
  scale,
});

const machine = `${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`;
console.log(`Node ${process.versions.node} on ${process.platform}, ${machine}\n\n${TABLE_HEAD}`);
for (const benchmark of benchmarks) {
  for await (const row of benchmark()) console.log(tableRow(row));
}
