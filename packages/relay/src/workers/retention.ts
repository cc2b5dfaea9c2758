import { setImmediate as nextTurn } from "node:timers/promises";
import { accountRows } from "../identity/repository.js";
import { log } from "../log.js";
import { cardRows } from "../mail/repository.js";
import type { Relay } from "../relay.js";

const DAY_MS = 86_400_000;
const CARDS_PER_WRITE = 50;

/** Deletes the cards that were resolved more than RELAY_RETENTION_DAYS ago, a few at a time. */
export async function expireCards({ store, settings, stopping }: Relay): Promise<void> {
  if (settings.retentionDays === 0) return;
  const cutoff = Date.now() - settings.retentionDays * DAY_MS;
  let cards = 0;
  const accounts = await store.read(accountRows.withDeleted);
  // A card that was sent to another relay, or sent and then imported, has no recipient here.
  for (const id of [...accounts.map((account) => account.id), null]) {
    for (let after = 0; !stopping.signal.aborted; ) {
      await nextTurn();
      const seqs = await store.read((db) =>
        cardRows.resolvedBefore(db, id, cutoff, after, CARDS_PER_WRITE),
      );
      if (seqs.length === 0) break;
      cards += await store.write({ accounts: [id] }, (tx) =>
        cardRows.deleteResolved(tx, seqs, cutoff),
      );
      after = Math.max(...seqs);
    }
  }
  if (cards === 0) return;
  await store.scrub();
  log.info({ cards }, "deleted expired cards");
}
