import { sql, type Updateable } from "kysely";
import { ApiError } from "../errors.js";
import { onlyRow, prepared } from "../storage/prepared.js";
import type { Db, Tables } from "../storage/schema.js";
import { type Card, OPEN } from "./cards.js";

// Counts are kept, not computed, so that neither a send nor "anything new?" reads the inbox.

const SHARES_IN_INBOX = 10;

type Place = Pick<Card, "recipient_id" | "source_id">;

type Change = Place & { open: number; unread: number };

const addToInbox = prepared((tx, { recipient_id, open, unread }: Change) =>
  tx
    .updateTable("accounts")
    .set({ open_cards: sql`open_cards + ${open}`, unread_cards: sql`unread_cards + ${unread}` })
    .where("id", "=", recipient_id)
    .returning("open_cards"),
);

const addToShare = prepared((tx, { recipient_id, source_id, open }: Change) =>
  tx
    .insertInto("inbox_shares")
    .values({ account_id: recipient_id, source_id, open_cards: open })
    .onConflict((conflict) =>
      conflict
        .columns(["account_id", "source_id"])
        .doUpdateSet({ open_cards: sql`inbox_shares.open_cards + ${open}` }),
    )
    .returning("open_cards"),
);

async function addToCounts(
  tx: Db,
  { recipient_id, source_id }: Place,
  open: number,
  unread: number,
): Promise<{ inbox: number; share: number }> {
  const change = { recipient_id, source_id, open, unread };
  const inbox = onlyRow(await addToInbox(tx, change));
  const share = onlyRow(await addToShare(tx, change));
  return { inbox: inbox.open_cards, share: share.open_cards };
}

/** Counts a new unread card, or refuses it if the inbox or its source's share is full. */
export async function admit(tx: Db, place: Place, limit: number): Promise<void> {
  const { inbox, share } = await addToCounts(tx, place, 1, 1);
  if (limit > 0 && (inbox > limit || share > Math.ceil(limit / SHARES_IN_INBOX)))
    throw new ApiError("inbox_full");
}

/** The one way to change a stored card's state. `card` must have been read in this write. */
export async function moveCard(
  tx: Db,
  card: Card,
  changes: Updateable<Tables["cards"]> & Pick<Card, "state">,
): Promise<Card> {
  await tx.updateTable("cards").set(changes).where("seq", "=", card.seq).execute();
  const open = Number(OPEN.includes(changes.state)) - Number(OPEN.includes(card.state));
  const unread = Number(changes.state === "unread") - Number(card.state === "unread");
  if (open !== 0 || unread !== 0) await addToCounts(tx, card, open, unread);
  return { ...card, ...changes };
}
