import { sql } from "kysely";
import type { Db } from "../schema.js";

/** In order of arrival, so that all the sends of one commit write one page of it. */
export async function queueCardsInOrder(tx: Db): Promise<void> {
  await sql`drop index cards_to_index`.execute(tx);
  await sql`create index cards_to_index on cards (seq, recipient_id) where awaits_index = 1`.execute(
    tx,
  );
}
