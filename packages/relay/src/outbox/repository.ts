import { sql } from "kysely";
import type { Flavour } from "../storage/migrations/flavour.js";
import { preparedWrite } from "../storage/prepared.js";
import type { Done } from "../storage/queries.js";
import type { Db, JobKind, Row } from "../storage/schema.js";

export type Job = Row<"outbox">;

const insert = preparedWrite(
  (tx, { kind, subject, run_at }: Pick<Job, "kind" | "subject" | "run_at">) =>
    tx.insertInto("outbox").values({ kind, subject, run_at }),
);

export const jobRows = {
  insert,

  async nextRunAt(db: Db, kind: JobKind): Promise<number | undefined> {
    const next = db
      .selectFrom("outbox")
      .select("run_at")
      .where("kind", "=", kind)
      .orderBy("run_at")
      .limit(1);
    return (await next.executeTakeFirst())?.run_at;
  },

  /** Takes due jobs that no other worker is taking, by putting them off until `until`. */
  lease(
    tx: Db,
    { skipLocked }: Flavour,
    kind: JobKind,
    count: number,
    until: number,
  ): Promise<Job[]> {
    const due = tx
      .selectFrom("outbox")
      .select("seq")
      .where("kind", "=", kind)
      .where("run_at", "<=", Date.now())
      .orderBy("run_at")
      .orderBy("seq")
      .limit(count)
      .modifyEnd(skipLocked);
    return tx
      .updateTable("outbox")
      .set({ run_at: until, attempts: sql`attempts + 1` })
      .where("seq", "in", due)
      .returningAll()
      .execute();
  },

  update: (tx: Db, jobs: Job[], changes: Partial<Pick<Job, "run_at" | "attempts">>): Done =>
    tx
      .updateTable("outbox")
      .set(changes)
      .where(
        "seq",
        "in",
        jobs.map(({ seq }) => seq),
      )
      .execute(),

  delete: (tx: Db, jobs: Job[]): Done =>
    tx
      .deleteFrom("outbox")
      .where(
        "seq",
        "in",
        jobs.map(({ seq }) => seq),
      )
      .execute(),

  deleteKind: (tx: Db, kind: JobKind): Done =>
    tx.deleteFrom("outbox").where("kind", "=", kind).execute(),
};
