import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setting } from "../support/choice.js";
import { scratchFolder } from "../support/places.js";
import { contextCard } from "./limits/context-card.js";
import { cardRenderer, conformance } from "./limits/documents.js";
import { launcher } from "./limits/launcher.js";
import { agentCard, relay } from "./limits/mail.js";
import { rolecard } from "./limits/rolecard.js";
import { type Answer, HEAP_MEGABYTES, type Trial } from "./limits/trial.js";

const PATIENCE_SECONDS = setting("DRILL_PATIENCE_SECONDS", 30);
const TRIALS = Object.entries({
  "context-card": contextCard,
  rolecard,
  "card-renderer": cardRenderer,
  conformance,
  relay,
  "agent-card": agentCard,
  "mcp-cards": launcher,
}).flatMap(([name, trials]) => trials.map((one) => ({ ...one, input: `${name}: ${one.input}` })));

const INTERNAL_ERROR = /unexpected error|internal.error|call stack|RangeError|TypeError|\n +at /i;
// Under the limits, any fault in the input will do as a cause.
const SOME_CAUSE =
  /limit|too |more than|over \d|deep|expected|empty|unknown|unrecognized|\b(not|no) \w+/i;

/** The line of the answer that `pattern` finds, fit for a table's cell. */
function excerpt(text: string, pattern = /\S/): string {
  const at = Math.max(0, text.search(pattern));
  const start = Math.max(text.lastIndexOf("\n", at) + 1, at - 70);
  return text
    .slice(start, start + 130)
    .replace(/\n.*/s, "")
    .replace(/[|<>]/g, " ")
    .trim();
}

function judge({ cause }: Trial, { isRefusal, text }: Answer): string {
  if (INTERNAL_ERROR.test(text)) return `FAILED, internal error: ${excerpt(text, INTERNAL_ERROR)}`;
  if (!isRefusal && !cause) return "Accepted";
  const expected = cause ?? SOME_CAUSE;
  if (expected.test(text))
    return `${isRefusal ? "Refused" : "Left out"}: ${excerpt(text, expected)}`;
  return isRefusal ? `FAILED, no cause named: ${excerpt(text)}` : "FAILED, no word of the limit";
}

async function cellsOf(trial: Trial): Promise<string[]> {
  const usageFile = join(scratchFolder(), "usage.json");
  const seen: { child?: ChildProcess; ended?: Promise<unknown>; start: number; hung?: true } = {
    start: performance.now(),
  };
  let said = "";
  let timer: NodeJS.Timeout | undefined;
  const watch = (child: ChildProcess): void => {
    Object.assign(seen, { child, ended: once(child, "close"), start: performance.now() });
    child.stderr?.on("data", (chunk) => {
      said += chunk;
    });
    timer = setTimeout(() => {
      seen.hung = true;
      child.kill("SIGKILL");
    }, PATIENCE_SECONDS * 1000);
  };
  let outcome = await trial
    .attempt({
      env: { USAGE_FILE: usageFile },
      watch,
      heapMegabytes: trial.heapMegabytes ?? HEAP_MEGABYTES,
    })
    .then(
      (answer) => judge(trial, answer),
      (error: Error) => `FAILED, no answer: ${excerpt(error.message)}`,
    );
  const seconds = (performance.now() - seen.start) / 1000;
  seen.child?.kill();
  await seen.ended;
  clearTimeout(timer);

  const signal = seen.child?.signalCode;
  if (seen.hung) outcome = `FAILED, still busy after ${PATIENCE_SECONDS} s`;
  else if (said.includes("heap out of memory")) outcome = "FAILED, crashed: out of heap";
  else if (signal && signal !== "SIGTERM") outcome = `FAILED, crashed: ${signal}`;
  const usage = existsSync(usageFile) ? JSON.parse(readFileSync(usageFile, "utf8")) : undefined;
  const used = usage
    ? [`${usage.cpuSeconds.toFixed(1)} s`, `${usage.megabytes.toFixed(0)} MB`]
    : ["", ""];
  return [trial.input, trial.cause ? "Past" : "Under", outcome, `${seconds.toFixed(1)} s`, ...used];
}

/** Hands each parser input past its limits, and the worst that is under them. */
export async function limits(): Promise<boolean> {
  const wanted = new RegExp(process.env.DRILL_ONLY ?? "");
  const trials = TRIALS.filter(({ input }) => wanted.test(input));
  if (trials.length === 0) {
    console.error("No input's name matches DRILL_ONLY. Correct or unset it.");
    return false;
  }
  console.log(`Node ${process.versions.node}, with its heap capped at ${HEAP_MEGABYTES} MB\n`);
  console.log(`| Input | Limit | Outcome | Time | CPU | Peak memory |\n${"| --- ".repeat(6)}|`);
  let failures = 0;
  for (const trial of trials) {
    const cells = await cellsOf(trial);
    if (cells[2]?.startsWith("FAILED")) failures++;
    console.log(`| ${cells.join(" | ")} |`);
  }
  console.log(`\n${failures} of ${trials.length} failed.`);
  return failures === 0;
}
