import { sql } from "kysely";
import type { Dialect } from "../storage/migrations/dialect.js";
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
    { skipLocked }: Dialect,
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

  /**
   * The subjects with a due job, and none that is leased or backing off. Those that have failed least
   * come first, so that no number of dead servers keeps a live one waiting for a lane.
   */
  async readySubjects(db: Db, kind: JobKind, count: number, only?: string): Promise<string[]> {
    const now = Date.now();
    const rows = await db
      .selectFrom("outbox")
      .select("subject")
      .where("kind", "=", kind)
      .$if(only !== undefined, (query) => query.where("subject", "=", only ?? ""))
      .groupBy("subject")
      .having(sql`min(run_at)`, "<=", now)
      .having(sql`max(case when attempts > 0 then run_at else 0 end)`, "<=", now)
      .orderBy(sql`max(attempts)`)
      .orderBy(sql`min(run_at)`)
      .limit(count)
      .execute();
    return rows.map(({ subject }) => subject);
  },

  /** Replaces a subject's due jobs with one that is leased, and counts the tries of them all. */
  async leaseSubject(tx: Db, kind: JobKind, subject: string, until: number): Promise<Job> {
    const due = await tx
      .deleteFrom("outbox")
      .where("kind", "=", kind)
      .where("subject", "=", subject)
      .where("run_at", "<=", Date.now())
      .returning("attempts")
      .execute();
    const attempts = due.reduce((most, job) => Math.max(most, job.attempts), 0) + 1;
    return tx
      .insertInto("outbox")
      .values({ kind, subject, run_at: until, attempts })
      .returningAll()
      .executeTakeFirstOrThrow();
  },

  async hasJobBy(db: Db, kind: JobKind, subject: string, time: number): Promise<boolean> {
    const job = db
      .selectFrom("outbox")
      .select("seq")
      .where("kind", "=", kind)
      .where("run_at", "<=", time)
      .where("subject", "=", subject)
      .limit(1);
    return (await job.executeTakeFirst()) !== undefined;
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
