import { execFileSync } from "node:child_process";
import { memoryFile } from "../support/corpus.js";
import { interleaved, millisecondsOf } from "../support/measure.js";
import { cleanEnvironment, launcher, peer, scratchFolder } from "../support/places.js";
import type { Row } from "../support/report.js";
import { Session } from "../support/session.js";
import { englishFact } from "./english-facts.js";

const FACTS = 1000;
const BEARING = "The coupon importer must never run against the live database.";
const PROMPT =
  "Thanks, that looks right. Now can you run the coupon importer and tell me what it changed? Keep the summary short.";

/** A prompt hook's whole process, beside server-memory's launch. */
export async function* hook(): AsyncGenerator<Row> {
  const cwd = scratchFolder({
    "project.fafm": memoryFile(FACTS, (n) => (n === FACTS / 2 ? BEARING : englishFact(n))),
  });
  const env = cleanEnvironment(scratchFolder());
  const run = (args: string[], input?: string): string =>
    execFileSync(process.execPath, [launcher, ...args], {
      cwd,
      env,
      input,
      stdio: "pipe",
    }).toString();
  run(["install", "context-card", "--host", "claude-code"]);
  const event = JSON.stringify({ hook_event_name: "UserPromptSubmit", cwd, prompt: PROMPT });

  const [ours, theirs] = await interleaved(21, [
    () =>
      millisecondsOf(() => {
        // A hook never fails a prompt, so a broken one would only look quick.
        if (!run(["hook", "claude-code", "user"], event).includes(BEARING))
          throw new Error("The hook did not add the fact that bears on the prompt.");
      }),
    async () => {
      const start = performance.now();
      const session = await Session.open({ args: [peer] });
      await session.request("tools/list");
      const elapsed = performance.now() - start;
      await session.close();
      return elapsed;
    },
  ]);
  yield {
    work: "A prompt hook, whole process, 1,000 facts",
    unit: "ms",
    ours,
    beside: ["server-memory's launch", theirs],
    target: { atMost: 1 },
  };
}
