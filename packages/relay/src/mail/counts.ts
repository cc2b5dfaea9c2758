import { sql, type Updateable } from "kysely";
import { ApiError } from "../errors.js";
import { preparedWrite } from "../storage/prepared.js";
import type { Db, Tables } from "../storage/schema.js";
import { type Card, OPEN } from "./cards.js";

// Counts are kept, not computed, so that neither a send nor "anything new?" reads the inbox.

const SHARES_IN_INBOX = 10;
const NO_LIMIT = 2 ** 31 - 1;

type Place = Pick<Card, "recipient_id" | "source_id">;

/** It is made only while the open cards are fewer than `limit`. */
type Change = Place & { open: number; unread: number; limit: number };

const addToInbox = preparedWrite((tx, { recipient_id, open, unread, limit }: Change) =>
  tx
    .updateTable("accounts")
    .set({ open_cards: sql`open_cards + ${open}`, unread_cards: sql`unread_cards + ${unread}` })
    .where("id", "=", recipient_id)
    .where("open_cards", "<", limit),
);

const addToShare = preparedWrite((tx, { recipient_id, source_id, open, limit }: Change) =>
  tx
    .insertInto("inbox_shares")
    .values({ account_id: recipient_id, source_id, open_cards: open })
    .onConflict((conflict) =>
      conflict
        .columns(["account_id", "source_id"])
        .doUpdateSet({ open_cards: sql`inbox_shares.open_cards + ${open}` })
        .where("inbox_shares.open_cards", "<", limit),
    ),
);

async function addToCounts(
  tx: Db,
  { recipient_id, source_id }: Place,
  open: number,
  unread: number,
  inboxLimit = 0,
): Promise<void> {
  const change = { recipient_id, source_id, open, unread, limit: inboxLimit || NO_LIMIT };
  const shareLimit = Math.ceil(inboxLimit / SHARES_IN_INBOX) || NO_LIMIT;
  if (!(await addToInbox(tx, change)) || !(await addToShare(tx, { ...change, limit: shareLimit })))
    throw new ApiError("inbox_full");
}

/** Counts a new unread card, or refuses it if the inbox or its source's share is full. */
export const admit = (tx: Db, place: Place, inboxLimit: number): Promise<void> =>
  addToCounts(tx, place, 1, 1, inboxLimit);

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
