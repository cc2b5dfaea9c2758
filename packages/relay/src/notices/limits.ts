import { refusal } from "../errors.js";
import { rateRows } from "../identity/repository.js";
import type { Relay } from "../relay.js";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** How often a form may make the relay write to someone, or try a code. */
const LIMITS = {
  "tests of account": [20, HOUR_MS],
  "channels of account": [30, DAY_MS],
  "codes from account": [10, DAY_MS],
  "codes to address": [5, DAY_MS],
  "codes from relay": [100, HOUR_MS],
  "guesses of account": [10, HOUR_MS],
  "resets to address": [3, HOUR_MS],
  "resets from network": [20, HOUR_MS],
} as const;

/** Counts one use of each limit for its subject, or refuses and counts none. */
export const useLimits = (
  { store }: Relay,
  subjects: { [Name in keyof typeof LIMITS]?: string | undefined },
): Promise<void> =>
  store.write({ names: ["notice limits"] }, async (tx) => {
    const now = Date.now();
    for (const [name, subject] of Object.entries(subjects)) {
      if (subject === undefined) continue;
      const [most, windowMs] = LIMITS[name as keyof typeof LIMITS];
      const key = `${name}:${subject}`;
      if (await rateRows.use(tx, { key, perMinute: most, now, end: now + windowMs })) continue;
      const { ends_at } = await rateRows.byKey(tx, key);
      throw refusal("done_too_often", Math.ceil((ends_at - now) / MINUTE_MS));
    }
  });
