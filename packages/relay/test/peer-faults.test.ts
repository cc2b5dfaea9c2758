import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { binOf, start } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { addAccount } from "../src/accounts/joining.js";
import { openRelay } from "../src/relay.js";
import { settingsFrom } from "../src/settings.js";
import { sqlite } from "./databases.js";
import { NO_LIMITS, wholeInbox } from "./load.js";
import { otherDatabase, reachable } from "./peer-world.js";
import { apiAt } from "./world.js";

// `pnpm drill faults` makes it 10,000 cards and 10 kills of each relay.
const CARDS = DRILL_FACTOR > 1 ? 1000 * DRILL_FACTOR : 400;
const KILLS = Math.max(2, DRILL_FACTOR);
const SENDERS = 8;

const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 25 });

/** A built relay with one account, and a view of its database that outlasts it. */
async function relayProcess(database, name) {
  const env = {
    ...(await database()),
    ...(await reachable()),
    ...NO_LIMITS,
    RELAY_LOG_LEVEL: "warn",
  };
  const launch = () => start(binOf("relay"), [], { env, ready: /listening/ });
  const relay = await openRelay(settingsFrom(env));
  onTestFinished(() => relay.store.close());
  const { agentToken: token, address } = await addAccount(relay, name);
  const count = async (query) =>
    Number(
      (await relay.store.read((db) => query(db).select(db.fn.countAll().as("n")).execute()))[0].n,
    );
  let { child, output } = await launch();
  onTestFinished(async ({ task }) => {
    if (task.result.state !== "fail") return;
    const tried = (db) =>
      db
        .selectFrom("outbox")
        .selectAll()
        .where("kind", "=", "peer")
        .where("attempts", ">", 0)
        .execute();
    const state = { exit: child.exitCode, now: Date.now(), jobs: await relay.store.read(tried) };
    console.error(`${name}'s relay:`, state, output().slice(-4000));
  });
  return {
    token,
    address,
    api: apiAt(env.RELAY_PUBLIC_URL),
    received: () =>
      count((db) => db.selectFrom("deliveries").where("recipient_id", "is not", null)),
    queued: () => count((db) => db.selectFrom("peer_messages")),
    async kill() {
      child.kill("SIGKILL");
      await once(child, "exit");
      ({ child, output } = await launch());
    },
    /** Only the drill waits for a dead process's leases to run out. */
    hurry: () =>
      DRILL_FACTOR === 1 &&
      relay.store.write({}, (tx) =>
        tx.updateTable("outbox").set({ run_at: 0 }).where("kind", "=", "peer").execute(),
      ),
  };
}

async function wholeSent({ api, token }) {
  const sent = [];
  for (let page = "limit=100"; page; ) {
    const { cards, cursor } = (await api(`/sent?${page}`, { token })).json;
    sent.push(...cards);
    page = cursor && `limit=100&cursor=${cursor}`;
  }
  return sent;
}

it("loses no card and stores none twice while each relay is killed again and again", async ({
  annotate,
  signal,
}) => {
  const relays = [await relayProcess(sqlite, "Ana"), await relayProcess(otherDatabase, "Ben")];
  const titles = [[], []];
  const began = performance.now();
  const share = Math.floor(CARDS / (2 * KILLS + 1));
  // Sending stays only a little ahead of the kills, so that each finds cards on their way.
  let [next, allowed, caught] = [0, 2 * share, 0];
  async function sender() {
    while (next < CARDS && !signal.aborted) {
      if (next >= allowed) {
        await sleep(10);
        continue;
      }
      const [side, title] = [next % 2, `Card ${next++}`];
      const { api, token } = relays[side];
      const body = { address: relays[1 - side].address, title, body: "x".repeat(1000) };
      await until(async () =>
        expect(
          (await api("/cards", { token, body, headers: { "idempotency-key": title } })).status,
        ).toBe(201),
      );
      titles[side].push(title);
    }
  }
  const senders = Promise.all(Array.from({ length: SENDERS }, sender));
  const total = async (what) => (await relays[0][what]()) + (await relays[1][what]());
  for (let kill = 1; kill <= 2 * KILLS; kill++) {
    await until(async () => expect(await total("received")).toBeGreaterThanOrEqual(kill * share));
    allowed = (kill + 2) * share;
    await until(async () => expect(next === CARDS || (await total("queued")) > 0).toBe(true));
    caught += await total("queued");
    await relays[kill % 2].kill();
    for (const relay of relays) await relay.hurry();
  }
  await senders;
  await until(async () => expect(await total("queued")).toBe(0));
  const seconds = Math.round((performance.now() - began) / 1000);

  expect(titles.flat()).toHaveLength(CARDS);
  expect(caught).toBeGreaterThan(0);
  for (const [side, relay] of relays.entries()) {
    const sent = await wholeSent(relay);
    expect(sent.map(({ title, delivery }) => [title, delivery]).sort()).toEqual(
      titles[side].map((title) => [title, "delivered"]).sort(),
    );
    const { api, token } = relays[1 - side];
    expect((await wholeInbox(api, token)).map(([title]) => title).sort()).toEqual(
      titles[side].toSorted(),
    );
  }
  await annotate(
    `${CARDS} cards crossed in ${seconds} s, through ${2 * KILLS} kills that found ${caught} on their way.`,
  );
});
