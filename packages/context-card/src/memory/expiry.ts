import { UserError } from "@mcp-cards/core";
import type { Fact } from "./store.js";

const DAY_MS = 86_400_000;
const UNIT_MS: Record<string, number> = {
  h: DAY_MS / 24,
  d: DAY_MS,
  w: 7 * DAY_MS,
  y: 365 * DAY_MS,
};
const ISO_TIME = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

/** In milliseconds since 1970, or NaN. UTC unless it says otherwise, so that a team agrees. */
function endOf(expires: string): number {
  const match = ISO_TIME.exec(expires);
  const day = expires.slice(0, 10);
  if (!match || new Date(day).toJSON()?.slice(0, 10) !== day) return Number.NaN;
  if (expires === day) return Date.parse(day) + DAY_MS;
  return Date.parse(expires.replace(" ", "T") + (match[1] ? "" : "Z"));
}

/** A fact whose expiry cannot be read stays. */
export const hasExpired = ({ expires }: Fact, now: number): boolean =>
  expires !== undefined && endOf(expires) <= now;

/** What to store for an expiry as a caller gives it: "30d", a date, a time, or "never". */
export function parseExpiry(given: string, now: number): string | undefined {
  const written = given.trim();
  if (/^(never)?$/i.test(written)) return undefined;
  const [, count, unit = ""] = /^([1-9]\d{0,2}) ?([hdwy])$/.exec(written) ?? [];
  if (count) {
    const end = new Date(now + Number(count) * (UNIT_MS[unit] ?? 0)).toISOString();
    return unit === "h" ? `${end.slice(0, 16)}Z` : end.slice(0, 10);
  }
  if (endOf(written) > now) return written;
  throw new UserError({
    code: "invalid_expiry",
    message: `expires: ${JSON.stringify(given)} is ${endOf(written) <= now ? "in the past" : "not a date or a period"}.`,
    next: 'Give a future date as YYYY-MM-DD, a period such as 12h, 30d, 6w or 1y, or "never".',
  });
}
