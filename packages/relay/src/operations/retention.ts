import { setImmediate as nextTurn } from "node:timers/promises";
import { unindex } from "../mail/search-index.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { log } from "./log.js";

const DAY_MS = 86_400_000;
const CARDS_PER_WRITE = 20;

/** Deletes the cards that were resolved more than RELAY_RETENTION_DAYS ago, a few at a time. */
export async function expireCards({ store, settings, stopping }: Relay): Promise<void> {
  if (settings.retentionDays === 0) return;
  const cutoff = Date.now() - settings.retentionDays * DAY_MS;
  const accounts = await store.read((db) => db.selectFrom("accounts").select("id").execute());
  let cards = 0;
  for (const { id } of accounts) {
    for (let after = 0; !stopping.signal.aborted; ) {
      await nextTurn();
      const places = await store.read((db) => expiredIn(db, id, cutoff, after));
      if (places.length === 0) break;
      cards += await store.write((tx) => deleteCards(tx, places));
      after = Math.max(...places);
    }
  }
  if (cards > 0) log.info({ cards }, "deleted expired cards");
}

async function expiredIn(
  db: Db,
  accountId: string,
  cutoff: number,
  after: number,
): Promise<number[]> {
  const found = await db
    .selectFrom("cards")
    .select("seq")
    .where("recipient_id", "=", accountId)
    .where("state", "=", "resolved")
    .where("seq", ">", after)
    .where("closed_at", "<", cutoff)
    .orderBy("seq")
    .limit(CARDS_PER_WRITE)
    .execute();
  return found.map(({ seq }) => seq);
}

// Read again, since another instance may have got there first. A resolved card is in no count.
async function deleteCards(tx: Db, places: number[]): Promise<number> {
  const cards = await tx
    .selectFrom("cards")
    .selectAll()
    .where("seq", "in", places)
    .where("state", "=", "resolved")
    .execute();
  for (const card of cards) {
    await unindex(tx, card);
    await tx.deleteFrom("cards").where("seq", "=", card.seq).execute();
  }
  return cards.length;
}
