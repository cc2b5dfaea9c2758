import { LEASE_MS } from "../outbox/runner.js";
import { preparedLookup, preparedWrite } from "../storage/prepared.js";
import type { Done } from "../storage/queries.js";
import type { Db, Row } from "../storage/schema.js";

type Remembered = Row<"peer_nonces">;

const rememberIn = (
  table: "peer_nonces" | "peer_arrivals",
): ((tx: Db, row: Remembered) => Promise<boolean>) =>
  preparedWrite((tx, { key, keep_until }: Remembered) =>
    tx
      .insertInto(table)
      .values({ key, keep_until })
      .onConflict((conflict) => conflict.doNothing()),
  );

/** False if it was spent already. */
export const spendNonce = rememberIn("peer_nonces");

export const arrivalRows = {
  insert: rememberIn("peer_arrivals"),
  get: preparedLookup((db, { key }: Pick<Remembered, "key">) =>
    db.selectFrom("peer_arrivals").select("key").where("key", "=", key),
  ),
};

// So that a peer which writes often, and cannot be reached, is not tried for each request.
const SHORT_PAUSE_MS = 1000;

/** Cuts short the backoff of a peer's job. One that is due within a lease's time may be running. */
export const shortenBackoff = (tx: Db, peer: string): Done =>
  tx
    .updateTable("outbox")
    .set({ run_at: Date.now() + SHORT_PAUSE_MS })
    .where("kind", "=", "peer")
    .where("run_at", ">", Date.now() + LEASE_MS)
    .where("subject", "=", peer)
    .where("attempts", ">", 0)
    .execute();

export async function forgetExpired(tx: Db): Promise<void> {
  for (const table of ["peer_nonces", "peer_arrivals"] as const)
    await tx.deleteFrom(table).where("keep_until", "<", Date.now()).execute();
}
