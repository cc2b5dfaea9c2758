import autocannon from "autocannon";
import { findProgram } from "../../../../test/support/programs.js";
import { setting } from "../support/choice.js";
import { median } from "../support/measure.js";
import type { Gap, Row } from "../support/report.js";
import { bare, ntfy, relay, type Target } from "./send-targets.js";

const CONNECTIONS = 32;
const SECONDS = setting("BENCH_SECONDS", 4);
const ROUNDS = setting("BENCH_ROUNDS", 3);
const WARM_UP_CARDS = Math.max(CONNECTIONS, Math.round(500 * SECONDS));

/** Sends a number of cards, and not for a time, so that none is in flight when they are counted. */
async function secondsToSend(target: Target, first: number, amount: number): Promise<number> {
  let [next, acknowledged] = [first, 0];
  let endedAt: Promise<number> | undefined;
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
          if (status === target.status) acknowledged++;
          else refusal = `${status} ${body}`;
          // From the last answer, since autocannon returns only at its next whole second.
          if (acknowledged === amount)
            endedAt ??= Promise.resolve(target.settle?.()).then(() => performance.now());
        },
      },
    ],
  });
  if (!endedAt)
    throw new Error(`Only ${acknowledged} of ${amount} cards were acknowledged: ${refusal}`);
  return ((await endedAt) - start) / 1000;
}

/** Cards a second, counting the time until all are indexed for search. */
async function takeTurn(target: Target): Promise<number> {
  const warmUpSeconds = await secondsToSend(target, 0, WARM_UP_CARDS);
  const amount = Math.max(CONNECTIONS, Math.round((WARM_UP_CARDS / warmUpSeconds) * SECONDS));
  const seconds = await secondsToSend(target, 2 * WARM_UP_CARDS, amount);
  const acknowledged = WARM_UP_CARDS + amount;
  for (const counted of [await target.stored(), await target.indexed?.()])
    if (counted !== undefined && counted !== acknowledged)
      throw new Error(
        `${acknowledged} cards were acknowledged, but ${counted} are stored or indexed.`,
      );
  return amount / seconds;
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
  const turns: Record<string, number[]> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, start] of Object.entries(servers)) {
      const target = await start();

      const turn = await takeTurn(target).finally(target.service.stop);
      turns[name] = [...(turns[name] ?? []), turn];
    }
  }

  const medianOf = (name: string): number => median(turns[name] ?? []);
  const unit = "cards/s";
  const besideNtfy: Row["beside"] = ["ntfy, which has no search", medianOf("ntfy")];
  const besideBare: Row["beside"] = ["bare Fastify and SQLite", medianOf("bare")];
  for (const [name, how] of Object.entries({
    address: "an address alone",
    token: "a token and an idempotency key",
  })) {
    const row = {
      work: `Durable sends with ${how}, all indexed for search`,
      unit,
      ours: medianOf(name),
    };
    if (ntfyPath) yield { ...row, beside: besideNtfy, target: { atLeast: 2 } };
    yield { ...row, beside: besideBare, target: { atLeast: 0.3 } };
  }

  if (!ntfyPath) {
    yield {
      work: "Durable sends beside ntfy",
      remedy:
        "Run `micromamba create -p DIR -c conda-forge ntfy`, and set NTFY_PATH to DIR/bin/ntfy",
    };
  }
}
