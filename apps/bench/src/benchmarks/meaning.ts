import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { graphFile, memoryFile } from "../support/corpus.js";
import { interleaved, millisecondsOf } from "../support/measure.js";
import { binOf, peer, scratchFolder } from "../support/places.js";
import type { Row } from "../support/report.js";
import { type Launch, Session } from "../support/session.js";
import { englishFact } from "./english-facts.js";

const FACTS = 10_000;
// The oldest fact gets its vector last, and only that finds it for this question.
const OLDEST = "Employees may take thirty days of vacation a year.";
const BY_MEANING = "how much holiday do staff get?";
const MOST_POLLS = 600;

/** Searching 10,000 English facts, before their vectors are cached and after. */
export async function* meaning(): AsyncGenerator<Row> {
  const textOf = (n: number): string => (n === 0 ? OLDEST : englishFact(n));
  const cwd = scratchFolder({
    "project.fafm": memoryFile(FACTS, textOf),
    "memory.jsonl": graphFile(FACTS, textOf),
  });
  const ours: Launch = { args: [binOf("context-card")], cwd };
  const theirs: Launch = { args: [peer], env: { MEMORY_FILE_PATH: join(cwd, "memory.jsonl") } };
  const search = (launch: Launch, session: Session): Promise<string> =>
    launch === ours
      ? session.call("recall", { query: "Which database do we use?" })
      : session.call("search_nodes", { query: "PostgreSQL" });

  const firstSearch = async (when: string): Promise<Row> => {
    const [our, their] = await interleaved(
      7,
      [ours, theirs].map((launch) => async () => {
        const start = performance.now();
        const session = await Session.open(launch);
        await search(launch, session);
        const elapsed = performance.now() - start;
        await session.close();
        return elapsed;
      }),
    );
    return {
      work: `Launch and first \`recall\`, 10,000 English facts, ${when}`,
      unit: "ms",
      ours: our,
      beside: ["launch and first search", their],
      target: { atMost: 1 },
    };
  };

  yield await firstSearch("no vectors yet");
  const [session, peerSession] = [await Session.open(ours), await Session.open(theirs)];
  for (let poll = 0; !(await session.call("recall", { query: BY_MEANING })).includes(OLDEST); ) {
    if (++poll > MOST_POLLS) throw new Error("The oldest fact was never found by its meaning.");
    await sleep(1000);
  }
  const [our, their] = await interleaved(100, [
    () => millisecondsOf(() => search(ours, session)),
    () => millisecondsOf(() => search(theirs, peerSession)),
  ]);
  await Promise.all([session.close(), peerSession.close()]);
  yield await firstSearch("vectors cached");
  yield {
    work: "`recall` by words and meaning, 10,000 English facts",
    unit: "ms",
    ours: our,
    beside: ["`search_nodes`", their],
  };
}
