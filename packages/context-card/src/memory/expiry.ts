import { UserError } from "@mcp-cards/core";
import { localDay, parseEndTimes } from "./dates.js";
import type { Fact } from "./store.js";

const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = {
  h: DAY_MS / 24,
  d: DAY_MS,
  w: 7 * DAY_MS,
  y: 365 * DAY_MS,
};
const NEVER = /^(?:never|forever|none)?$/i;

/** The latest time that `expires` can mean. One that cannot be parsed never expires. */
export function expiryTime(expires: string | undefined): number {
  const ends = expires === undefined ? [] : parseEndTimes(expires);
  return ends.length > 0 ? Math.max(...ends) : Infinity;
}

export const hasExpired = ({ expires }: Fact, now: number): boolean => expiryTime(expires) <= now;

/** What is wrong with an expiry that was written by hand, if anything. */
export function expiryProblem(expires: string): string | undefined {
  const { length } = parseEndTimes(expires);
  if (length === 1 || NEVER.test(expires)) return undefined;
  return length === 0 ? "not a date" : "ambiguous, as its day and month could be swapped";
}

/** What to store for an expiry as a caller gives it: "30d", a date, a time, or "never". */
export function parseExpiry(given: string, now: number): string | undefined {
  const written = given.trim();
  if (NEVER.test(written)) return undefined;
  const [, count, unit = ""] = /^([1-9]\d{0,2}) ?([hdwy])$/.exec(written) ?? [];
  if (count) {
    const end = now + Number(count) * (UNIT_MS[unit] ?? 0);
    return unit === "h" ? `${new Date(end).toISOString().slice(0, 16)}Z` : localDay(end);
  }
  const fault = expiryProblem(written);
  const end = expiryTime(written);
  if (!fault && end > now) {
    // Other tools read the file too, so what is stored is ISO.
    if (/^\d{4}-\d\d-\d\d(?:$|T[\d:.]+(?:Z|[+-]\d\d:\d\d)?$)/.test(written)) return written;
    return written.includes(":") ? new Date(end).toISOString() : localDay(end - 1);
  }
  throw new UserError({
    code: "invalid_expiry",
    message: `expires: ${JSON.stringify(given)} is ${fault ?? "in the past"}.`,
    next: 'Give a future date as YYYY-MM-DD, a period such as 12h, 30d, 6w or 1y, or "never".',
  });
}
