import { setTimeout as sleep } from "node:timers/promises";
import { startCluster } from "../../../../test/support/postgres.js";
import { postgresFolder } from "../../../../test/support/programs.js";
import { setting } from "../support/choice.js";
import { sentence } from "../support/corpus.js";
import { interleaved, millisecondsOf } from "../support/measure.js";
import {
  addAccount,
  callApi,
  copyOf,
  countOf,
  postgresStorage,
  type Storage,
  sqliteStorage,
  startRelay,
} from "../support/relay.js";
import { count, type Gap, type Row } from "../support/report.js";

const CARDS_IN_AN_INBOX = 1000;
const INBOXES = [Math.ceil(setting("BENCH_CARDS", 1_000_000) / CARDS_IN_AN_INBOX), 10];
const MODELS = 100;
// Short cards, so that a million are quick to write.
const WORDS_IN_A_CARD = 8;
const ROUNDS = 300;

const wordsOf = (model: number): string[] => sentence(model % MODELS, WORDS_IN_A_CARD).split(" ");

const REQUESTS: Record<string, (round: number) => string> = {
  "Inbox page": () => "/inbox",
  "Unread count": () => "/unread",
  "Search for one word": (round) => `/inbox?query=${wordsOf(round)[0]}`,
  "Search for two words": (round) => `/inbox?query=${wordsOf(round).slice(-2).join("+")}`,
};

interface Engine {
  name: string;
  newStorage(): Storage | Promise<Storage>;
  /** Settings for the connection that fills the tables, and not for the relay's. */
  beforeFilling: string[];
  afterFilling: string[];
}

const numbersBelow = (limit: number): string =>
  `with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n < ${limit - 1})`;

/**
 * Sends model cards through the relay and has it index them, then copies their rows into every
 * inbox. All inboxes hold the same words, and their cards alternate, as if they came over time.
 */
async function fill(engine: Engine, storage: Storage, inboxes: number): Promise<string> {
  const { address, agentToken } = addAccount(storage, "Reader");
  const relay = await startRelay(storage);
  for (let model = 0; model < MODELS; model++) {
    const [title, ...body] = wordsOf(model);
    await callApi(relay, undefined, "/cards", { address, title, body: body.join(" ") });
  }
  while ((await countOf(storage.sql, "card_terms")) < MODELS) await sleep(50);
  await relay.stop();

  const reader = String((await storage.sql("select id from accounts"))[0]?.id);
  const other = `'${reader.slice(0, -6)}' || (100000 + n)`;
  const seq = `${MODELS + 1} + copies.n * ${inboxes} + inboxes.n`;
  const id = `'card_' || (${seq})`;
  const copies: [table: string, key: string, changes?: Record<string, string>][] = [
    ["envelopes", "seq", { id, thread_id: id }],
    ["deliveries", "envelope_seq", { recipient_id: "inboxes.id" }],
    ["card_contents", "card_seq"],
    ["card_terms", "card_seq"],
  ];
  const copying = copies.map(
    async ([table, key, changes]) =>
      `${await copyOf(storage, table, { [key]: seq, ...changes })} from copies join ${table} on ${key} = model cross join inboxes order by 1`,
  );
  await storage.sql(
    ...engine.beforeFilling,
    "begin",
    `create temporary table inboxes as ${numbersBelow(inboxes)}
      select n, case n when ${inboxes >> 1} then '${reader}' else ${other} end as id from numbers`,
    `create temporary table copies as ${numbersBelow(CARDS_IN_AN_INBOX)}
      select n, 1 + n % ${MODELS} as model from numbers`,

    `update accounts set open_cards = ${CARDS_IN_AN_INBOX}, unread_cards = ${CARDS_IN_AN_INBOX}`,
    `${await copyOf(storage, "accounts", { id: "inboxes.id", name_key: "inboxes.id" })}
      from accounts, inboxes where inboxes.id <> '${reader}'`,
    ...(await Promise.all(copying)),
    ...copies.toReversed().map(([table, key]) => `delete from ${table} where ${key} <= ${MODELS}`),
    "commit",
    ...engine.afterFilling,
  );
  return agentToken;
}

/** What must be the same in an answer, whatever else the relay holds. */
function gistOf(answer: string): string {
  const { unread, cards } = JSON.parse(answer) as { unread: number; cards?: { title: string }[] };
  if (unread !== CARDS_IN_AN_INBOX || cards?.length === 0)
    throw new Error(`The relay found too little: ${answer}`);
  return String(cards?.map(({ title }) => title));
}

async function* rowsOn(engine: Engine): AsyncGenerator<Row> {
  const relays = [];
  for (const inboxes of INBOXES) {
    const storage = await engine.newStorage();
    const token = await fill(engine, storage, inboxes);
    const cards = count(await countOf(storage.sql, "envelopes"));

    const service = await startRelay(storage);
    relays.push({ service, cards, get: (path: string) => callApi(service, token, path) });
  }
  const [large, small] = relays;
  for (const [work, pathOf] of Object.entries(REQUESTS)) {
    for (let round = 0; round < MODELS; round++) {
      const answers = await Promise.all(relays.map(({ get }) => get(pathOf(round))));
      if (new Set(answers.map(gistOf)).size > 1) throw new Error(`${work}: the answers differ.`);
    }
    const [ours, smaller] = await interleaved(
      ROUNDS,
      relays.map(
        ({ get }) =>
          (round) =>
            millisecondsOf(() => get(pathOf(round))),
      ),
    );
    yield {
      work: `${work}, warm, on ${engine.name} with ${large?.cards} cards`,
      unit: "ms",
      ours,
      beside: [`${small?.cards} cards`, smaller],
      target: { atMost: 2 },
    };
  }
  await Promise.all(relays.map(({ service }) => service.stop()));
}

/** One inbox of 1,000 cards, on a relay that holds a million and on one that holds 10,000. */
export async function* scale(): AsyncGenerator<Row | Gap> {
  yield* rowsOn({
    name: "SQLite",
    newStorage: sqliteStorage,
    beforeFilling: ["journal_mode = OFF", "foreign_keys = OFF", "cache_size = -200000"].map(
      (pragma) => `pragma ${pragma}`,
    ),
    afterFilling: [],
  });
  if (!postgresFolder) {
    const remedy = "Install its server, or set POSTGRES_BIN to the folder of initdb";
    return yield { work: "Reading at scale on PostgreSQL", remedy };
  }
  const cluster = await startCluster(postgresFolder);
  yield* rowsOn({
    name: "PostgreSQL",
    newStorage: async () => postgresStorage(await cluster.newDatabase()),
    // A replica does not check foreign keys.
    beforeFilling: ["set session_replication_role = replica", "set work_mem = '256MB'"],
    // What the server would soon do by itself, in the middle of the timing.
    afterFilling: ["vacuum analyze", "checkpoint"],
  });
  cluster.remove();
}
