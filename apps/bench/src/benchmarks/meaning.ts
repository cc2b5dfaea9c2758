import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { graphFile, memoryFile } from "../support/corpus.js";
import { interleaved, millisecondsOf } from "../support/measure.js";
import { binOf, peer, scratchFolder } from "../support/places.js";
import type { Row } from "../support/report.js";
import { type Launch, Session } from "../support/session.js";
import { englishFact } from "./english-facts.js";

const FACTS = 10_000;
const LEAST_BYTES_IN_A_VECTOR = 512;
const POLL_MS = 3000;
const MOST_POLLS = 200;

/** Searching 10,000 English facts, before their vectors are cached and after. */
export async function* meaning(): AsyncGenerator<Row> {
  const cwd = scratchFolder({
    "project.fafm": memoryFile(FACTS, englishFact),
    "memory.jsonl": graphFile(FACTS, englishFact),
  });
  const home = scratchFolder();
  const ours: Launch = {
    args: [binOf("context-card")],
    cwd,
    env: { HOME: home, LOCALAPPDATA: home },
  };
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
  await search(ours, session);
  await vectorsCachedIn(home);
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

/** Waits until the home folder holds a vector's worth for each fact, and has stopped growing. */
async function vectorsCachedIn(home: string): Promise<void> {
  for (let poll = 0, before = 0; poll < MOST_POLLS; poll++) {
    await sleep(POLL_MS);
    const bytes = readdirSync(home, { recursive: true, encoding: "utf8" })
      .map((name) => statSync(join(home, name), { throwIfNoEntry: false })?.size ?? 0)
      .reduce((sum, size) => sum + size, 0);
    if (bytes === before && bytes >= FACTS * LEAST_BYTES_IN_A_VECTOR) return;
    before = bytes;
  }
  throw new Error("The facts' vectors were never all cached.");
}
