import { sql } from "kysely";
import { ApiError } from "./errors.js";
import { preparedWrite } from "./storage/prepared.js";
import type { Db } from "./storage/schema.js";

const WINDOW_MS = 60_000;

interface Use {
  key: string;
  perMinute: number;
  now: number;
  end: number;
}

const countUse = preparedWrite((tx, { key, perMinute, now, end }: Use) => {
  const isOver = sql`rate_windows.ends_at <= ${now}`;
  return tx
    .insertInto("rate_windows")
    .values({ key, ends_at: end, used: 1 })
    .onConflict((conflict) =>
      conflict
        .column("key")
        .doUpdateSet({
          used: sql`case when ${isOver} then 1 else rate_windows.used + 1 end`,
          ends_at: sql`case when ${isOver} then excluded.ends_at else rate_windows.ends_at end`,
        })
        .where(sql<boolean>`${isOver} or rate_windows.used < ${perMinute}`),
    );
});

/** Counts one use of `key`, unless it has had `perMinute`. */
export function hasAllowance(tx: Db, key: string, perMinute: number): Promise<boolean> {
  const now = Date.now();
  return countUse(tx, { key, perMinute, now, end: now + WINDOW_MS });
}

/** Counts one use of `key`, and refuses more than `perMinute`. A write that fails uses nothing. */
export async function useAllowance(tx: Db, key: string, perMinute: number): Promise<void> {
  if (perMinute === 0) return;
  if (await hasAllowance(tx, key, perMinute)) return;
  const window = tx.selectFrom("rate_windows").select("ends_at").where("key", "=", key);
  const { ends_at } = await window.executeTakeFirstOrThrow();
  const retryAfterSeconds = Math.max(1, Math.ceil((ends_at - Date.now()) / 1000));
  throw new ApiError("rate_limited", { retryAfterSeconds });
}
