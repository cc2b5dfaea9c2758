// `pnpm bench [--save] [NAME…]` prints our figures beside the peers'. With --save it also puts them
// in results.json, and in the manual's tables.
import { cpus } from "node:os";
import { contention } from "./benchmarks/contention.js";
import { growth } from "./benchmarks/growth.js";
import { hook } from "./benchmarks/hook.js";
import { launch } from "./benchmarks/launch.js";
import { meaning } from "./benchmarks/meaning.js";
import { memory } from "./benchmarks/memory.js";
import { page } from "./benchmarks/page.js";
import { ranking } from "./benchmarks/ranking.js";
import { scale } from "./benchmarks/scale.js";
import { sends } from "./benchmarks/sends.js";
import { chosen } from "./support/choice.js";
import { repository } from "./support/places.js";
import { type Gap, type Row, TABLE_HEAD, tableRow } from "./support/report.js";
import { saveResult } from "./support/results.js";

const args = process.argv.slice(2);
const benchmarks = chosen(
  { launch, hook, memory, meaning, growth, ranking, page, sends, contention, scale },
  args.filter((arg) => arg !== "--save"),
);

const machine = `Node ${process.versions.node} on ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`;
console.log(`${machine}\n\n${TABLE_HEAD}`);
for (const [name, benchmark] of benchmarks) {
  const rows: (Row | Gap)[] = [];
  for await (const row of benchmark()) {
    console.log(tableRow(row));
    rows.push(row);
  }
  if (args.includes("--save")) saveResult(repository, name, { machine, rows });
}
