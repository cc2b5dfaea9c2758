import { ApiError } from "../errors.js";
import type { Db } from "../storage/schema.js";
import { rateRows } from "./repository.js";

const WINDOW_MS = 60_000;

/** Counts one use of `key`, unless it has had `perMinute`. */
export function hasAllowance(tx: Db, key: string, perMinute: number): Promise<boolean> {
  const now = Date.now();
  return rateRows.use(tx, { key, perMinute, now, end: now + WINDOW_MS });
}

/** Counts one use of `key`, and refuses more than `perMinute`. A write that fails uses nothing. */
export async function useAllowance(tx: Db, key: string, perMinute: number): Promise<void> {
  if (perMinute === 0) return;
  if (await hasAllowance(tx, key, perMinute)) return;
  const { ends_at } = await rateRows.byKey(tx, key);
  const retryAfterSeconds = Math.max(1, Math.ceil((ends_at - Date.now()) / 1000));
  throw new ApiError("rate_limited", { retryAfterSeconds });
}
