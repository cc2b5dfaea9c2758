import { join } from "node:path";
import { entity, graphFile, memoryFile, sentence, word } from "../support/corpus.js";
import { interleaved, millisecondsOf } from "../support/measure.js";
import { binOf, peer, scratchFolder } from "../support/places.js";
import type { Row } from "../support/report.js";
import { type Launch, Session } from "../support/session.js";

const FACTS = 10_000;
const ROUNDS = 100;

interface Store {
  launch: Launch;
  write(session: Session): Promise<unknown>;
  search(session: Session, round: number): Promise<unknown>;
}

function stores(): Store[] {
  const cwd = scratchFolder({
    "project.fafm": memoryFile(FACTS),
    "memory.jsonl": graphFile(FACTS),
  });
  let written = FACTS;
  const rare = (round: number): string => word(500 + 7 * round);
  return [
    {
      launch: { args: [binOf("context-card")], cwd },
      write: (session) =>
        session.call("remember", { id: `fact-${++written}`, text: sentence(written) }),
      // A question in one's own words, whose common words match most facts.
      search: (session, round) =>
        session.call("recall", { query: `${word(1)} ${word(2)} ${word(30)} ${rare(round)}` }),
    },
    {
      launch: { args: [peer], env: { MEMORY_FILE_PATH: join(cwd, "memory.jsonl") } },
      write: (session) => session.call("create_entities", { entities: [entity(++written)] }),
      // It matches substrings, so it gets the one rare word, and a short reply.
      search: (session, round) => session.call("search_nodes", { query: rare(round) }),
    },
  ];
}

/** Writing and searching at 10,000 facts, beside server-memory with the same facts. */
export async function* memory(): AsyncGenerator<Row> {
  const all = stores();
  const [ours, theirs] = await interleaved(
    7,
    all.map((store) => async (round) => {
      const start = performance.now();
      const session = await Session.open(store.launch);
      await store.search(session, round);
      const elapsed = performance.now() - start;
      await session.close();
      return elapsed;
    }),
  );
  yield {
    work: "Launch and first `recall`, 10,000 facts",
    unit: "ms",
    ours,
    beside: ["launch and first search", theirs],
    target: { atMost: 1 },
  };

  const running = await Promise.all(
    all.map(async (store) => ({
      store,
      first: await Session.open(store.launch),
      second: await Session.open(store.launch),
    })),
  );
  const operations = [
    {
      action: "write",
      work: "`remember`, synced to disk",
      peerTool: "`create_entities`, unsynced",
      atMost: 0.3,
    },
    { action: "search", work: "`recall` by query", peerTool: "`search_nodes`", atMost: 0.25 },
  ] as const;
  for (const afterAnother of [false, true]) {
    for (const { action, work, peerTool, atMost } of operations) {
      const [ours, theirs] = await interleaved(
        ROUNDS,
        running.map(({ store, first, second }) => async (round) => {
          if (afterAnother) await store.write(second);
          return millisecondsOf(() => store[action](first, round));
        }),
      );
      const when = afterAnother ? "after another process wrote" : "10,000 facts";
      yield {
        work: `${work}, ${when}`,
        unit: "ms",
        ours,
        beside: [peerTool, theirs],
        target: { atMost: afterAnother ? 1 : atMost },
      };
    }
  }
  await Promise.all(running.flatMap(({ first, second }) => [first.close(), second.close()]));
}
