import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import pg from "pg";
import { startCluster } from "../../../../test/support/postgres.js";
import { postgresFolder } from "../../../../test/support/programs.js";
import { setting } from "../support/choice.js";
import { sentence } from "../support/corpus.js";
import { median, millisecondsOf } from "../support/measure.js";
import {
  type Account,
  addAccount,
  callApi,
  countOf,
  postgresStorage,
  sqliteStorage,
  startRelay,
} from "../support/relay.js";
import { count, type Gap, type Row } from "../support/report.js";
import { ask, type Service } from "../support/service.js";

const BACKLOG = setting("BENCH_BACKLOG", 20_000);
const SAMPLES = 1000;

const p99 = (times: number[]): number | undefined =>
  times.toSorted((one, other) => one - other)[Math.floor(times.length * 0.99)];

const send = (
  relay: Service,
  from: Account | undefined,
  { address }: Account,
  n: number,
): Promise<string> =>
  callApi(relay, from?.agentToken, "/cards", {
    address,
    title: `Card ${n} ${crypto.randomUUID()}`,
    body: sentence(n, 300).slice(0, 1000),
  });

async function timesOf(samples: number, work: (n: number) => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  for (let n = 0; n < samples; n++) times.push(await millisecondsOf(() => work(n)));
  return times;
}

async function* besideASearch(): AsyncGenerator<Row> {
  const storage = sqliteStorage();
  const [searcher, ana, ben] = ["Searcher", "Ana", "Ben"].map((name) =>
    addAccount(storage, name),
  ) as [Account, Account, Account];
  const relay = await startRelay(storage);
  let sent = 0;
  await Promise.all(
    Array.from({ length: 32 }, async () => {
      while (sent < BACKLOG) await send(relay, undefined, searcher, sent++);
    }),
  );
  while ((await countOf(storage.sql, "card_terms")) < BACKLOG) await sleep(100);
  const others = (samples = SAMPLES): Promise<number[]> =>
    timesOf(samples, (n) => send(relay, ana, ben, n));
  // No card has the word, so each search reads them all.
  const search = (): Promise<string> => callApi(relay, searcher.agentToken, "/inbox?query=absent");
  await others(SAMPLES / 5);
  const idle = p99(await others());
  const alone = median(await timesOf(5, search));

  // As after an upgrade or a restore.
  await storage.sql(
    "begin immediate",
    "delete from card_terms",
    "insert into outbox (kind, subject, run_at) select 'index', id, 0 from envelopes",
    "commit",
    "pragma wal_checkpoint(truncate)",
  );
  let isSearching = true;
  const searching = (async () => {
    while (isSearching) await search();
  })();
  const ours = p99(await others());
  isSearching = false;
  await searching;
  await relay.stop();
  yield {
    work: `Others' sends, p99, while one account searches a backlog of ${count(BACKLOG)} cards`,
    unit: "ms",
    ours,
    beside: ["idle", idle],
    target: { atMost: 3 },
  };
  yield {
    work: `A search that matches none of one account's ${count(BACKLOG)} cards of 1 kB`,
    unit: "ms",
    ours: alone,
    beside: ["a send's p99", idle],
  };
}

async function* besideSqlitesLock(): AsyncGenerator<Row> {
  const storage = sqliteStorage();
  const ben = addAccount(storage, "Ben");
  const relay = await startRelay(storage);
  const read = (n: number): Promise<unknown> =>
    n % 2 ? ask(`${relay.origin}/healthz`) : callApi(relay, ben.agentToken, "/unread");
  await timesOf(SAMPLES, read);
  const idle = Math.max(...(await timesOf(SAMPLES / 2, read)));
  const other = new Database(join(String(storage.env.RELAY_DATA_DIR), "relay.db")).exec(
    "begin immediate",
  );
  const waiting = send(relay, undefined, ben, 0);
  const ours = Math.max(...(await timesOf(SAMPLES / 2, read)));
  other.close();
  await waiting;
  await relay.stop();
  yield {
    work: "The slowest read or /healthz, while a send waits for another process's lock on SQLite",
    unit: "ms",
    ours,
    beside: ["no lock", idle],
  };
}

async function* besideAStalledTransaction(folder: string): AsyncGenerator<Row> {
  const cluster = await startCluster(folder);
  const url = await cluster.newDatabase();
  const storage = postgresStorage(url);
  const [stuck, ana, ben] = ["Stuck", "Ana", "Ben"].map((name) => addAccount(storage, name)) as [
    Account,
    Account,
    Account,
  ];
  const relay = await startRelay(storage);
  const others = async (): Promise<number> =>
    median(await timesOf(SAMPLES / 5, (n) => send(relay, ana, ben, n)));
  await others();
  const idle = await others();
  // The relay's own transaction then stalls on this row, with its locks held.
  const client = new pg.Client(url);
  await client.connect();
  await client.query("begin; select from accounts where name = 'Stuck' for update");
  let hasEnded = false;
  const stalled = send(relay, undefined, stuck, 0).finally(() => {
    hasEnded = true;
  });
  const ours = await others();
  if (hasEnded) throw new Error("The transaction did not stall.");
  await client.end();
  await stalled;
  await relay.stop();
  cluster.remove();
  yield {
    work: "Others' sends on PostgreSQL, median, beside a stalled send",
    unit: "ms",
    ours,
    beside: ["none stalled", idle],
    target: { atMost: 2 },
  };
}

/** What one account's work, or one stuck writer, costs everyone else. */
export async function* contention(): AsyncGenerator<Row | Gap> {
  yield* besideASearch();
  yield* besideSqlitesLock();
  if (postgresFolder) yield* besideAStalledTransaction(postgresFolder);
  else
    yield {
      work: "Sends beside a stalled transaction on PostgreSQL",
      remedy: "Install its server, or set POSTGRES_BIN to the folder of initdb",
    };
}
