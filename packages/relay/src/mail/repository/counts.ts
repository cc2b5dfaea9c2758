import { sql } from "kysely";
import { preparedWrite } from "../../storage/prepared.js";

/** It is made only while the open cards are fewer than `limit`. */
interface CountChange {
  accountId: string;
  sourceId: string;
  open: number;
  unread: number;
  limit: number;
}

export const countRows = {
  addToInbox: preparedWrite((tx, { accountId, open, unread, limit }: CountChange) =>
    tx
      .updateTable("accounts")
      .set({ open_cards: sql`open_cards + ${open}`, unread_cards: sql`unread_cards + ${unread}` })
      .where("id", "=", accountId)
      .where("open_cards", "<", limit),
  ),
  addToShare: preparedWrite((tx, { accountId, sourceId, open, limit }: CountChange) =>
    tx
      .insertInto("inbox_shares")
      .values({ account_id: accountId, source_id: sourceId, open_cards: open })
      .onConflict((conflict) =>
        conflict
          .columns(["account_id", "source_id"])
          .doUpdateSet({ open_cards: sql`inbox_shares.open_cards + ${open}` })
          .where("inbox_shares.open_cards", "<", limit),
      ),
  ),
};
