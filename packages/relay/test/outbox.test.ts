import { once } from "node:events";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { binOf, run, start } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { postgresFolder } from "../../../test/support/programs.js";
import { addAccount } from "../src/accounts/joining.js";
import { tableRows } from "../src/backup/repository.js";
import { authenticate } from "../src/identity/agent-access.js";
import { lockOf } from "../src/identity/callers.js";
import { listInbox } from "../src/mail/inbox.js";
import { sendCard } from "../src/mail/sending.js";
import { publish } from "../src/outbox/events.js";
import { LEASE_MS, runDue } from "../src/outbox/runner.js";
import { openRelay } from "../src/relay.js";
import { settingsFrom } from "../src/settings.js";
import { WORKERS } from "../src/workers/workers.js";
import { DATABASES, postgres, sqlite } from "./databases.js";
import { NO_LIMITS, sendUnderLoad, wholeInbox } from "./load.js";
import { signedIn } from "./visitor.js";
import { apiAt, eventually, instance, later, world } from "./world.js";

/** A relay that runs no workers of its own. */
async function idle(env) {
  const relay = await openRelay(settingsFrom({ ...env, RELAY_LOG_LEVEL: "silent" }));
  onTestFinished(() => relay.store.close());
  const rowsOf = (table) => relay.store.read((db) => tableRows.all(db, table));
  return {
    relay,
    rowsOf,
    jobs: async () => (await rowsOf("outbox")).filter(({ subject }) => subject),
  };
}

const store = (relay, ...ids) =>
  relay.store.write({}, async (tx) => {
    for (const cardId of ids) await publish(tx, { type: "card_stored", cardId });
  });

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("writes a card's jobs with it or not at all, and finds it before they run", async () => {
    const { relay, jobs } = await idle({ ...(await empty()), RELAY_INBOX_LIMIT: "1" });
    const { address, agentToken } = await addAccount(relay, "Ben");
    const send = () => sendCard(relay, undefined, { address, title: "Facturas", body: "b" });
    await send();
    await expect(send()).rejects.toMatchObject({ code: "inbox_full" });
    expect((await jobs()).map(({ kind }) => kind).sort()).toEqual(["index", "wake"]);
    expect(
      (await listInbox(relay, await authenticate(relay, agentToken), { query: "factura" })).cards,
    ).toHaveLength(1);
  });

  test("leases a job to one worker, and to another once the lease has run out", async () => {
    const env = await empty();
    const [one, other] = [await idle(env), await idle(env)];
    await store(one.relay, "a", "b", "c", "d");
    const run = vi.fn(async () => {});
    const frozen = vi.fn(() => new Promise((thaw) => onTestFinished(() => thaw())));
    runDue(one.relay, "index", { run: frozen, batch: 1 }).catch(() => {});
    await eventually(() => expect(frozen).toHaveBeenCalled());
    const work = ({ relay }) => runDue(relay, "index", { run, batch: 2 });
    await Promise.all([one, other].map(work));
    const done = () =>
      run.mock.calls
        .flatMap(([, subjects]) => subjects)
        .sort()
        .join();
    expect(done()).toBe("b,c,d");
    later(LEASE_MS + 1000);
    await work(other);
    expect([done(), await one.jobs()]).toEqual(["a,b,c,d", []]);
  });

  test("retries a failing job alone, less and less often", async () => {
    const { relay, jobs } = await idle(await empty());
    later(0);
    await store(relay, "bad", "good");
    const run = async (_, subjects) => subjects.includes("bad") && Promise.reject(new Error("no"));
    const waits = [];
    for (let round = 0; round < 3; round++) {
      await runDue(relay, "index", { run, batch: 10 });
      expect(await runDue(relay, "index", { run, batch: 10 })).toBe(0);
      waits.push((await jobs())[0].run_at - Date.now());
      later(waits.at(-1));
    }
    expect([waits, await jobs()]).toMatchObject([[1000, 2000, 4000], [{ subject: "bad" }]]);
  });

  test("loses and doubles no card and no job when the relay and its workers are killed", async () => {
    const env = { ...(await empty()), ...NO_LIMITS, PORT: "0" };
    const { address, agentToken } = JSON.parse(
      (await run(binOf("relay"), ["account", "add", "Ben", "--json"], { env })).stdout,
    );
    const { relay, rowsOf, jobs } = await idle(env);
    let api;
    const load = sendUnderLoad([async (...given) => api(...given)], address);
    for (let kills = 0; kills <= DRILL_FACTOR; kills++) {
      const { match, child } = await start(binOf("relay"), [], {
        env,
        ready: /listening on (\S+)\n/,
      });
      api = apiAt(match[1]);
      const startedAt = Date.now();
      await load.progress();
      if (kills === DRILL_FACTOR) await load.stop();
      else
        await eventually(async () =>
          expect(
            (await jobs()).some(
              ({ attempts, run_at }) => attempts > 0 && run_at > startedAt + LEASE_MS,
            ),
          ).toBe(true),
        );
      child.kill("SIGKILL");
      await once(child, "exit");
    }
    later(LEASE_MS + 1000);
    for (const kind of ["index", "wake"]) while (await runDue(relay, kind, WORKERS[kind]));
    expect([await jobs(), (await rowsOf("card_terms")).length]).toEqual([
      [],
      load.acknowledged.size,
    ]);
    expect(await wholeInbox((await instance(env)).api, agentToken)).toEqual(
      [...load.acknowledged].sort(),
    );
  });
});

it("reads, searches and stays healthy while another process holds SQLite's write lock", async () => {
  const { env, origin, api, post, leave, ana, ben, eve } = await world(await sqlite());
  const browser = await signedIn([origin], ben);
  await leave(ana, ben, { title: "Zebra" });
  const other = new Database(join(env.RELAY_DATA_DIR, "relay.db"));
  onTestFinished(() => other.close());
  other.exec("begin immediate");
  const answered = vi.fn();
  const sending = post(ana, { contact: "ben" }).finally(answered);
  expect((await fetch(`${origin}/healthz`)).status).toBe(200);
  expect((await api("/unread", { token: eve.token })).json).toEqual({ unread: 0 });
  expect((await browser.get("/?q=zebra")).text).toContain("Zebra");
  expect(answered).not.toHaveBeenCalled();
  other.exec("rollback");
  expect((await sending).status).toBe(201);
});

it.skipIf(!postgresFolder)(
  "lets unrelated accounts send past a stalled transaction on PostgreSQL",
  async () => {
    const { env, relay, api, ana, ben, eve } = await world(await postgres());
    const second = await instance(env);
    const dee = await addAccount(relay, "Dee");
    let release;
    const stalled = second.relay.store.write(
      lockOf(ben.person),
      () =>
        new Promise((resolve) => {
          release = resolve;
        }),
    );
    await eventually(() => expect(release).toBeDefined());
    const send = (call, token, { address }, n) =>
      call("/cards", { token, body: { address, title: `${n}`, body: "b" } });
    const answered = vi.fn();
    // More than the pool has connections.
    const waiting = Array.from({ length: 24 }, (_, n) =>
      send(api, n % 2 ? ana.token : undefined, ben, n).finally(answered),
    );
    for (const [n, call] of [api, second.api, api].entries())
      expect((await send(call, eve.token, dee, n)).status).toBe(201);
    expect((await api("/unread", { token: ben.token })).json).toEqual({ unread: 0 });
    expect(answered).not.toHaveBeenCalled();
    release();
    await stalled;
    expect((await Promise.all(waiting)).map(({ status }) => status)).toEqual(Array(24).fill(201));
  },
);
