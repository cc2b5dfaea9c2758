import { once } from "node:events";
import { sql } from "kysely";
import { describe, expect, it, vi } from "vitest";
import { binOf, freePort, run, start } from "../../../test/support/commands.js";
import { DRILL_FACTOR } from "../../../test/support/drill.js";
import { postgresFolder } from "../../../test/support/programs.js";
import { tableRows } from "../src/backup/repository.js";
import { approvalsOf } from "../src/identity/agent-access.js";
import { LEASE_MS } from "../src/outbox/runner.js";
import { cluster, postgres } from "./databases.js";
import { NO_LIMITS, sendUnderLoad, wholeInbox } from "./load.js";
import { apiAt, eventually, instance, later, world } from "./world.js";

const bin = binOf("relay");

async function pair(settings) {
  const first = await world({ ...(await postgres()), ...settings });
  return { ...first, second: await instance(first.env) };
}

describe.skipIf(!postgresFolder)("two instances on one PostgreSQL", () => {
  it("lose no card or job and add no copy when one is killed and the database then crashes", async () => {
    const env = { ...(await postgres()), ...NO_LIMITS, PORT: "0" };
    const launch = () => start(bin, [], { env, ready: /listening on (\S+)\n/ });
    const [doomed, survivor] = await Promise.all([launch(), launch()]);
    const added = await run(bin, ["account", "add", "Ben", "--json"], { env });
    const { address, agentToken } = JSON.parse(added.stdout);
    const apis = [doomed, survivor].map(({ match }) => apiAt(match[1]));
    const statusOf = async (path) => (await fetch(survivor.match[1] + path)).status;

    const load = sendUnderLoad(apis, address);
    await load.progress();
    doomed.child.kill("SIGKILL");
    await once(doomed.child, "exit");
    await load.progress();
    const database = await cluster();
    await database.crash();
    const whileDown = [await statusOf("/healthz"), await statusOf("/readyz")];
    await database.start();
    await load.progress();
    for (let crashes = 1; crashes < DRILL_FACTOR; crashes++) {
      await database.crash();
      await database.start();
      await load.progress();
    }
    await load.stop();

    expect([...whileDown, await statusOf("/readyz")]).toEqual([200, 503, 200]);
    expect(new Set(load.failures)).toEqual(new Set(["no answer", 503]));
    expect(await wholeInbox(apis[1], agentToken)).toEqual([...load.acknowledged].sort());

    // Past the leases that the killed instance and the crash left behind.
    survivor.child.kill("SIGKILL");
    await once(survivor.child, "exit");
    later(LEASE_MS + 1000);
    const { store } = (await instance(env)).relay;
    const rowsOf = (table) => store.read((db) => tableRows.all(db, table));
    await eventually(async () =>
      expect((await rowsOf("outbox")).filter(({ subject }) => subject)).toEqual([]),
    );
    expect(await rowsOf("card_terms")).toHaveLength(load.acknowledged.size);
  });

  it("write one at a time, so that keys and limits hold in a race", async () => {
    const { api, second, ben, eve } = await pair({ RELAY_SENDS_PER_MINUTE: "5" });
    const race = (to, headers) =>
      Promise.all(
        Array.from({ length: 20 }, (_, n) =>
          (n % 2 ? api : second.api)("/cards", {
            body: { address: to.address, title: "t", body: "b" },
            headers: headers(n),
          }),
        ),
      );
    const keyed = await race(ben, (n) => ({ "idempotency-key": `k${n >> 2}` }));
    expect(keyed.map(({ status }) => status)).toEqual(Array(20).fill(201));
    expect(await wholeInbox(api, ben.token)).toHaveLength(5);
    expect((await race(eve, () => ({}))).filter(({ status }) => status === 201)).toHaveLength(5);
  });

  it("accept each other's approvals, once", async () => {
    const { relay, second, ana } = await pair();
    const both = [relay, second.relay].map((one) => approvalsOf(one, ana.agent));
    expect(both[0].key).toEqual(both[1].key);
    const spent = await Promise.all(both.map(({ spend }) => spend("one", Date.now() + 60_000)));
    expect(spent.sort()).toEqual([false, true]);
  });

  it("wake each other's waiters, and again after the database restarts", async () => {
    const { leave, second, ben } = await pair();
    const wake = vi.fn();
    second.relay.store.wakeups.listen(ben.person.accountId, wake);
    const hearsOfMail = async () => {
      // Everyone is woken once listening has begun.
      await eventually(() => expect(wake).toHaveBeenCalled());
      wake.mockClear();
      expect(await leave(undefined, ben)).toMatch(/^card_/);
      await eventually(() => expect(wake).toHaveBeenCalled());
    };
    await hearsOfMail();
    const database = await cluster();
    await database.crash();
    wake.mockClear();
    await database.start();
    await hearsOfMail();
  });
});

describe.skipIf(!postgresFolder)("PostgreSQL", () => {
  it("waits for the log on a server that is set not to", async () => {
    const { store } = (await instance(await postgres())).relay;
    const setting = async (db) => (await sql`show synchronous_commit`.execute(db)).rows;
    expect(await store.read(setting)).toEqual([{ synchronous_commit: "off" }]);
    expect(await store.write("everything", setting)).toEqual([{ synchronous_commit: "on" }]);
  });

  it("refuses a NUL character as bad input", async () => {
    const { store } = (await instance(await postgres())).relay;
    const found = store.read((db) => sql`select ${"a\0"}::text`.execute(db));
    await expect(found).rejects.toMatchObject({ code: "invalid_request" });
  });

  it("says why it cannot be used, without the password", async () => {
    const { newDatabase } = await cluster();
    for (const [url, cause] of [
      [`postgres://relay@127.0.0.1:${await freePort()}/relay`, "ECONNREFUSED"],
      [`${await newDatabase()}_misspelt`, "does not exist"],
      [await newDatabase("--encoding=LATIN1", "--template=template0"), "LATIN1"],
    ]) {
      const refusal = await instance({ DATABASE_URL: url.replace("@", ":hunter2@") }).catch(String);
      expect(refusal).toContain(cause);
      expect(refusal).toMatch(/DATABASE_URL(?!.*hunter2)/);
    }
  });
});
