import { type Expression, type RawBuilder, sql } from "kysely";
import { preparedLookup, preparedWrite } from "../../storage/prepared.js";
import type { Db } from "../../storage/schema.js";
import { type Card, type Folder, inFolder, seqOf } from "./card-queries.js";

export interface CardTerms {
  id: string;
  terms: string;
  size: number;
}

export interface Unindexed extends Pick<Card, "seq" | "sender_name" | "title"> {
  /** Its content, if that is short and was read with it. */
  json?: string | null;
}

export interface Searched extends Pick<Card, "seq"> {
  /** Null if they are long, or not stored yet. Empty if they cannot match. */
  terms: string | null;
  /** What a card that was sent calls its recipient. */
  names?: string;
}

const INLINE_CHARACTERS = 8000;

export const termRows = {
  /** Nothing happens if the card is gone, or was indexed meanwhile. */
  insert: preparedWrite((tx, { id, terms, size }: CardTerms) =>
    tx
      .insertInto("card_terms")
      .columns(["card_seq", "size", "terms"])
      .expression(
        tx
          .selectFrom("card_contents")
          .select(["card_seq", sql`cast(${size} as integer)`.as("size"), sql`${terms}`.as("terms")])
          .where("card_seq", "=", seqOf(tx, id)),
      )
      .onConflict((conflict) => conflict.doNothing()),
  ),
  missing: (db: Db, ids: string[]): Promise<(Unindexed & Pick<Card, "id">)[]> =>
    db
      .selectFrom("envelopes")
      .innerJoin("card_contents", "card_contents.card_seq", "seq")
      .leftJoin("card_terms", "card_terms.card_seq", "seq")
      .select(["seq", "id", "sender_name", "title"])
      .select(
        sql<string | null>`case when octet_length(json) <= ${INLINE_CHARACTERS} then json end`.as(
          "json",
        ),
      )
      .where("id", "in", ids)
      .where("card_terms.card_seq", "is", null)
      .execute(),
  of: preparedLookup((db, { seq }: Pick<Card, "seq">) =>
    db
      .selectFrom("envelopes")
      .leftJoin("card_terms", "card_seq", "seq")
      .select(["seq", "sender_name", "title", "terms"])
      .where("seq", "=", seq),
  ),
  /** A received card can match only if its terms hold `stem`. */
  inFolder(
    db: Db,
    folder: Folder,
    stem: string,
    before: number,
    count: number,
  ): Promise<Searched[]> {
    const termsAs = (wanted: Expression<unknown>): RawBuilder<string | null> =>
      sql`(select ${wanted} from card_terms where card_seq = envelope_seq and size <= ${INLINE_CHARACTERS})`;
    if (folder.state === "sent") {
      const account = sql`coalesce(recipient_name, (select name from accounts where accounts.id = recipient_id))`;
      const names = sql<string>`${account} || ' ' || coalesce(recipient_label, '')`;
      return inFolder(db, folder, before, count)
        .select(["seq", termsAs(sql`terms`).as("terms"), names.as("names")])
        .execute();
    }
    const terms = termsAs(sql`case when terms like ${`%${stem}%`} then terms else '' end`);
    return db
      .selectFrom("deliveries")
      .select(["envelope_seq as seq", terms.as("terms")])
      .where("recipient_id", "=", folder.accountId)
      .where("state", "=", folder.state)
      .where("envelope_seq", "<", before)
      .orderBy("envelope_seq", "desc")
      .limit(count)
      .execute();
  },
  /** For an index that is empty, as after a restore. */
  async queueAll(tx: Db): Promise<void> {
    await tx.deleteFrom("outbox").where("kind", "=", "index").execute();
    await sql`insert into outbox (kind, subject, run_at) select 'index', id, 0 from envelopes order by seq`.execute(
      tx,
    );
  },
};
