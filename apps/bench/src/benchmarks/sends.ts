import autocannon from "autocannon";
import { findProgram } from "../../../../test/support/programs.js";
import { setting } from "../support/choice.js";
import { median, millisecondsOf } from "../support/measure.js";
import { count, type Gap, type Row } from "../support/report.js";
import { bare, ntfy, relay, type Target } from "./send-targets.js";

const CONNECTIONS = 32;
const SECONDS = setting("BENCH_SECONDS", 4);
const ROUNDS = setting("BENCH_ROUNDS", 3);
const WARM_UP_CARDS = Math.max(CONNECTIONS, Math.round(500 * SECONDS));

interface Turn {
  perSecond: number;
  /** The share of cards that awaited the search index when the load stopped. */
  unindexed: number;
  /** With the time to index those added. */
  indexedPerSecond?: number;
}

/** Sends a number of cards, and not for a time, so that none is in flight when they are counted. */
async function secondsToSend(target: Target, first: number, amount: number): Promise<number> {
  let [next, acknowledged, lastAnswer] = [first, 0, 0];
  let refusal = "no answer";
  const start = performance.now();
  await autocannon({
    url: target.service.origin,
    connections: CONNECTIONS,
    amount,
    timeout: 60,
    bailout: 1,
    requests: [
      {
        method: "POST",
        setupRequest: (request) => ({ ...request, ...target.request(next++) }),
        onResponse(status, body) {
          lastAnswer = performance.now();
          if (status === target.status) acknowledged++;
          else refusal = `${status} ${body}`;
        },
      },
    ],
  });
  if (acknowledged !== amount)
    throw new Error(`Only ${acknowledged} of ${amount} cards were acknowledged: ${refusal}`);
  return (lastAnswer - start) / 1000;
}

async function takeTurn(target: Target, finishesIndex: boolean): Promise<Turn> {
  const { index } = target;
  const warmUpSeconds = await secondsToSend(target, 0, WARM_UP_CARDS);
  const amount = Math.max(CONNECTIONS, Math.round((WARM_UP_CARDS / warmUpSeconds) * SECONDS));
  if (finishesIndex) await index?.finish();
  const seconds = await secondsToSend(target, 2 * WARM_UP_CARDS, amount);
  const waiting = (await index?.waiting()) ?? 0;
  const [stored, acknowledged] = [await target.stored(), WARM_UP_CARDS + amount];
  if (stored !== acknowledged)
    throw new Error(`${acknowledged} cards were acknowledged, but ${stored} are stored.`);
  // The oldest are indexed first, so any backlog beyond this load's cards is the warm-up's.
  const turn = { perSecond: amount / seconds, unindexed: Math.min(1, waiting / amount) };
  if (!index || !finishesIndex) return turn;
  const indexSeconds = (await millisecondsOf(index.finish)) / 1000;
  if ((await index.waiting()) > 0) throw new Error("Searching left cards unindexed.");
  return { ...turn, indexedPerSecond: amount / (seconds + indexSeconds) };
}

/** Durable 1 kB cards a second on SQLite. The servers take turns, and only one runs at a time. */
export async function* sends(): AsyncGenerator<Row | Gap> {
  const ntfyPath = process.env.NTFY_PATH || findProgram(["ntfy"]);
  const servers = {
    address: () => relay("address"),
    token: () => relay("token"),
    bare,
    ...(ntfyPath && { ntfy: () => ntfy(ntfyPath) }),
  };
  const turns: Record<string, Turn[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, start] of Object.entries(servers)) {
      const target = await start();
      const finishesIndex = round === 0 && name === "address";
      const turn = await takeTurn(target, finishesIndex).finally(target.service.stop);
      turns[name] = [...(turns[name] ?? []), turn];
    }
  }

  const medianOf = (name: string, figure: "perSecond" | "unindexed"): number =>
    median(turns[name]?.map((turn) => turn[figure]) ?? []);
  const unit = "cards/s";
  const besideNtfy: Row["beside"] = ["ntfy, which has no search", medianOf("ntfy", "perSecond")];
  const besideBare: Row["beside"] = ["bare Fastify and SQLite", medianOf("bare", "perSecond")];
  for (const [name, how] of Object.entries({
    address: "an address alone",
    token: "a token and an idempotency key",
  })) {
    const undone = count(Math.round(1000 * medianOf(name, "unindexed")) / 10);
    const work = `Durable sends with ${how} (${undone}% not yet indexed for search at the end)`;
    const row = { work, unit, ours: medianOf(name, "perSecond") };
    if (ntfyPath) yield { ...row, beside: besideNtfy, target: { atLeast: 3 } };
    yield { ...row, beside: besideBare, target: { atLeast: 0.3 } };
  }
  yield {
    work: "Durable sends with an address alone, counting the time to index them all (one turn)",
    unit,
    ours: turns.address?.[0]?.indexedPerSecond,
    beside: ntfyPath ? besideNtfy : besideBare,
  };
  if (!ntfyPath) {
    yield {
      work: "Durable sends beside ntfy",
      remedy:
        "Run `micromamba create -p DIR -c conda-forge ntfy`, and set NTFY_PATH to DIR/bin/ntfy",
    };
  }
}
