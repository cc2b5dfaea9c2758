import { cutText } from "@mcp-cards/core";
import type { CardContent, CardSummary, Output } from "@mcp-cards/mailbox-protocol";
import { markAndReturn } from "../identity/agent-access.js";
import { type Caller, lockOf, type Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import {
  contentOf,
  isReceivedBy,
  receivedCard,
  storedContent,
  summariesOf,
  visibleCard,
} from "./cards.js";
import { type Card, cardRows } from "./repository.js";
import { moveCard } from "./storing.js";

const OUTLINE_SIZE = 20;
const SHOWN_ON_EACH_SIDE = 30;

/** A card that the caller received, which becomes read, or one of their own, which does not. */
async function pickUp({ store }: Relay, caller: Caller, id: string): Promise<Card> {
  const isNew = (card: Card): boolean => card.state === "unread" && isReceivedBy(card, caller);
  const card = await store.read((db) => visibleCard(db, caller, id));
  if (!isNew(card)) return card;
  const read = await store.write(lockOf(caller), async (tx) => {
    // It may have been withdrawn since.
    const current = await visibleCard(tx, caller, id);
    return isNew(current) ? moveCard(tx, current, { state: "read", read_at: Date.now() }) : current;
  });
  store.wakeups.announce(caller.accountId);
  return read;
}

export async function readCard(relay: Relay, caller: Caller, id: string): Promise<Output<"read">> {
  const card = await pickUp(relay, caller, id);
  const reply = await relay.store.read(async (db) => {
    const { cards, total } = await cardRows.beside(
      db,
      caller.accountId,
      card.thread_id,
      "<",
      Number.MAX_SAFE_INTEGER,
      OUTLINE_SIZE,
    );
    const [summary, ...thread] = await summariesOf(db, caller, [card, ...cards]);
    const content = await contentOf(db, card);
    return { card: summary as CardSummary, content, thread, thread_size: total };
  });
  return markAndReturn(relay, caller, reply);
}

/** The cards on one side of an open card, oldest first. */
export interface ThreadSide {
  /** An unread one has no body, since its sender is told that it is unread. */
  cards: (CardSummary & { body: string | undefined })[];
  /** How many lie beyond them. */
  more: number;
}

export interface Thread {
  stored: Card;
  card: CardSummary;
  content: CardContent;
  earlier: ThreadSide;
  later: ThreadSide;
}

/** A card among its neighbours, whose bodies are cut to `bodyCharacters`. */
export async function readThread(
  relay: Relay,
  person: Person,
  id: string,
  bodyCharacters: number,
): Promise<Thread> {
  const stored = await pickUp(relay, person, id);
  return relay.store.read(async (db) => {
    async function sideOf(side: "<" | ">"): Promise<ThreadSide> {
      const { cards, total } = await cardRows.beside(
        db,
        person.accountId,
        stored.thread_id,
        side,
        stored.seq,
        SHOWN_ON_EACH_SIDE,
      );
      const shown: ThreadSide["cards"] = [];
      for (const [at, summary] of (await summariesOf(db, person, cards)).entries()) {
        const content =
          summary.state === "unread" && !summary.mine
            ? undefined
            : await storedContent(db, cards[at] as Card);
        shown.push({ ...summary, body: content && cutText(content.body, bodyCharacters) });
      }
      return { cards: shown, more: total - cards.length };
    }
    const [card] = await summariesOf(db, person, [stored]);
    return {
      stored,
      card: card as CardSummary,
      content: await contentOf(db, stored),
      earlier: await sideOf("<"),
      later: await sideOf(">"),
    };
  });
}

export async function resolveCard({ store }: Relay, caller: Caller, id: string): Promise<void> {
  await store.write(lockOf(caller), async (tx) => {
    const card = await receivedCard(tx, caller, id);
    if (card.state !== "resolved")
      await moveCard(tx, card, { state: "resolved", closed_at: Date.now() });
  });
  store.wakeups.announce(caller.accountId);
}

/** Undoes `resolveCard`, even in an inbox that has filled up since. */
export const reopenCard = ({ store }: Relay, person: Person, id: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const card = await receivedCard(tx, person, id);
    if (card.state === "resolved")
      await moveCard(tx, card, {
        state: "read",
        read_at: card.read_at ?? Date.now(),
        closed_at: null,
      });
  });
