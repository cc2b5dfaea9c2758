import { preparedLookup, preparedWrite } from "../storage/prepared.js";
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

export async function forgetExpired(tx: Db): Promise<void> {
  for (const table of ["peer_nonces", "peer_arrivals"] as const)
    await tx.deleteFrom(table).where("keep_until", "<", Date.now()).execute();
}
