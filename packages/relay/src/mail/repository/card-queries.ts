import type { CardState } from "@mcp-cards/mailbox-protocol";
import { type Expression, type SelectQueryBuilder, sql } from "kysely";
import type { Db, Row, Tables } from "../../storage/schema.js";

type Envelope = Row<"envelopes">;
type Delivery = Row<"deliveries">;
/** An envelope with its delivery. */
export type Card = Envelope & Delivery;
export type PeerColumns = "peer" | "peer_address";
type TransitColumns = "transit" | "transit_reason" | "reported_at";
export type NewCard = Omit<
  Card,
  "seq" | "envelope_seq" | "is_held" | PeerColumns | TransitColumns
> &
  Partial<Pick<Card, PeerColumns>>;
export type StateChange = Pick<Delivery, "state"> &
  Partial<
    Pick<Delivery, "read_at" | "closed_at" | "recipient_name" | "peer_address" | TransitColumns>
  >;

export const OPEN: readonly CardState[] = ["unread", "read"];
/** The states in which a card's recipient can see it. */
export const DELIVERED: readonly CardState[] = [...OPEN, "resolved"];

/** Cards that one index holds in order: those that an account got in one state, or else sent. */
export interface Folder {
  accountId: string;
  state: CardState | "sent";
}

export type Cards = SelectQueryBuilder<Tables, "envelopes" | "deliveries", object>;

export const cards = (db: Db): Cards =>
  db.selectFrom("envelopes").innerJoin("deliveries", "envelope_seq", "envelopes.seq");

export function inFolder(
  db: Db,
  { accountId, state }: Folder,
  before: number,
  count: number,
): Cards {
  const place = state === "sent" ? "seq" : "envelope_seq";
  const own =
    state === "sent"
      ? cards(db).where("sender_id", "=", accountId)
      : cards(db).where("recipient_id", "=", accountId).where("state", "=", state);
  return own.where(place, "<", before).orderBy(place, "desc").limit(count);
}

export const seqOf = (tx: Db, id: string): Expression<number> =>
  sql`(${tx.selectFrom("envelopes").select("seq").where("id", "=", id)})`;
