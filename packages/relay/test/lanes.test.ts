import { describe, expect, it, onTestFinished, vi } from "vitest";
import { tableRows } from "../src/backup/repository.js";
import { enqueue, runLanes, runSubject } from "../src/outbox/lanes.js";
import { jobRows } from "../src/outbox/repository.js";
import { LEASE_MS } from "../src/outbox/runner.js";
import { openRelay } from "../src/relay.js";
import { settingsFrom } from "../src/settings.js";
import { DATABASES } from "./databases.js";
import { eventually, later } from "./world.js";

const KIND = "index";

/** A relay that runs no workers of its own. */
async function idle(env) {
  const relay = await openRelay(settingsFrom({ ...env, RELAY_LOG_LEVEL: "silent" }));
  onTestFinished(() => relay.store.close());
  return {
    relay,
    add: (subject, runAt) => relay.store.write({}, (tx) => enqueue(tx, KIND, subject, runAt)),
    run: (subject, run) => runSubject(relay, KIND, { run, lanes: 1 }, subject),
    jobs: () => relay.store.read((db) => tableRows.all(db, "outbox")),
  };
}

function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("a subject runs on one instance, and again for work that came meanwhile", async () => {
    const env = await empty();
    const [one, other] = [await idle(env), await idle(env)];
    await Promise.all([one.add("a"), one.add("a")]);
    const { open, opened } = gate();
    const run = vi.fn(() => opened);
    const running = one.run("a", run);
    await eventually(() => expect(run).toHaveBeenCalledTimes(1));
    await other.add("a");
    await other.run("a", run);
    expect(run).toHaveBeenCalledTimes(1);
    open();
    await running;
    await other.run("a", run);
    expect(run).toHaveBeenCalledTimes(2);
    expect(await one.jobs()).toEqual([]);
  });

  test("new work does not cut a backoff short, and a good run says when to run next", async () => {
    const { add, run, jobs } = await idle(await empty());
    const attempts = [];
    const fail = async (_relay, _subject, attempt) => {
      attempts.push(attempt);
      throw new Error("down");
    };
    later(0);
    for (const waitMs of [0, 0, LEASE_MS]) {
      later(waitMs);
      await add("a");
      await run("a", fail);
    }
    expect(attempts).toEqual([1, 2]);
    later(LEASE_MS);
    const again = Date.now() + 60_000;
    await run("a", async () => again);
    await add("a");
    await run("a", async () => again);
    expect(await jobs()).toMatchObject([{ subject: "a", run_at: again, attempts: 0 }]);
  });

  test("a free lane goes to a subject that has not failed before those that have", async () => {
    const { relay, add, run } = await idle(await empty());
    await add("dead");
    await run("dead", () => Promise.reject(new Error("down")));
    later(LEASE_MS);
    await add("live");
    const ready = await relay.store.read((db) => jobRows.readySubjects(db, KIND, 2));
    expect(ready).toEqual(["live", "dead"]);
  });

  test("a subject that hangs delays no other", async () => {
    const { relay, add } = await idle(await empty());
    const { open, opened } = gate();
    const done = [];
    const run = async (_relay, subject) =>
      void (subject === "slow" ? await opened : done.push(subject));
    for (const subject of ["slow", "slow", "a", "b", "c"]) await add(subject);
    const working = runLanes(relay, KIND, { run, lanes: 2 });
    await eventually(() => expect(done.sort()).toEqual(["a", "b", "c"]));
    relay.stopping.abort();
    open();
    await working;
  });
});
