import type { CardSummary, Output } from "@mcp-cards/mailbox-protocol";
import { handOver } from "../accounts/agent-access.js";
import type { Caller } from "../accounts/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import {
  type Card,
  contentOf,
  DELIVERED,
  isReceivedBy,
  receivedCard,
  summariesOf,
  visibleCard,
} from "./cards.js";
import { moveCard } from "./counts.js";

const OUTLINE_SIZE = 20;

/** A card that the caller received, which becomes read, or one of their own, which does not. */
export async function readCard(relay: Relay, caller: Caller, id: string): Promise<Output<"read">> {
  const { store } = relay;
  const isNew = (card: Card): boolean => card.state === "unread" && isReceivedBy(card, caller);
  let card = await store.read((db) => visibleCard(db, caller, id));
  if (isNew(card)) {
    card = await store.write(async (tx) => {
      // It may have been withdrawn since.
      const current = await visibleCard(tx, caller, id);
      if (!isNew(current)) return current;
      return moveCard(tx, current, { state: "read", read_at: Date.now() });
    });
    store.wakeups.announce(caller.accountId);
  }
  const reply = await store.read(async (db) => {
    const { cards, size } = await threadOf(db, card.thread_id);
    const [summary, ...thread] = await summariesOf(db, caller, [card, ...cards]);
    const content = await contentOf(db, card);
    return { card: summary as CardSummary, content, thread, thread_size: size };
  });
  return handOver(relay, caller, reply);
}

/** A thread's latest delivered cards, oldest first. A thread only ever has two parties. */
async function threadOf(db: Db, threadId: string): Promise<{ cards: Card[]; size: number }> {
  const delivered = db.selectFrom("cards").where("state", "in", DELIVERED);
  const replies = delivered.where("thread_id", "=", threadId).where("reply_to", "is not", null);
  const first = await delivered.selectAll().where("id", "=", threadId).execute();
  const latest = await replies.selectAll().orderBy("seq", "desc").limit(OUTLINE_SIZE).execute();
  const { count } = await replies
    .select(({ fn }) => fn.countAll().as("count"))
    .executeTakeFirstOrThrow();
  const cards = [...first, ...latest.reverse()].slice(-OUTLINE_SIZE);
  return { cards, size: first.length + Number(count) };
}

export async function resolveCard({ store }: Relay, caller: Caller, id: string): Promise<void> {
  await store.write(async (tx) => {
    const card = await receivedCard(tx, caller, id);
    if (card.state !== "resolved")
      await moveCard(tx, card, { state: "resolved", closed_at: Date.now() });
  });
  store.wakeups.announce(caller.accountId);
}
