import { newId } from "@mcp-cards/mailbox-protocol";
import { activeName } from "../identity/accounts.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { deliver, recordOutcome } from "./delivery.js";
import { messageOf, type News, NO_NEWS } from "./message.js";
import { remindersOf } from "./reminders.js";
import {
  type CardSummary,
  type Channel,
  channelRows,
  reminderRows,
  summaryRows,
} from "./repository.js";
import { isVerified } from "./schedule.js";

const MINUTE_MS = 60_000;
/** A notice waits until nothing has arrived for this long, and at most `MAX_GATHER_MS`. */
const DEBOUNCE_MS = 3000;
const MAX_GATHER_MS = 30_000;
/** Between two notices on one channel. */
const COOLDOWN_MS = MINUTE_MS;
const RETRIES_MS = [10_000, MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, 60 * MINUTE_MS];
// So that the job of a channel that was removed is soon gone too.
const MAX_SLEEP_MS = 24 * 60 * MINUTE_MS;

/**
 * A notice that has begun. It is of the cards and drafts after these places and up to the channel's,
 * and of the reminders up to `createdAt`. Each try reads them again, so it holds no text.
 */
interface Pending {
  id: string;
  createdAt: number;
  cardsAfter: number;
  draftsAfter: number;
  tries: number;
}

/** Takes a channel's next step, and gives the time of the one after. */
export async function announce(relay: Relay, channelId: string): Promise<number | undefined> {
  const { store } = relay;
  const channel = await store.read((db) => channelRows.byId(db, channelId));
  if (!channel || !isVerified(channel)) return undefined;
  if (Date.now() < channel.next_at) return channel.next_at;
  if (channel.pending) return attempt(relay, channel, JSON.parse(channel.pending));

  const { account_id, card_seq, draft_seq } = channel;
  const cards = await store.read((db) => summaryRows.receivedAfter(db, account_id, card_seq));
  const drafts = await store.read((db) => summaryRows.heldAfter(db, account_id, draft_seq));
  const now = Date.now();
  if (cards.length + drafts.length === 0) {
    const remindAt = await store.read((db) => reminderRows.nextAt(db, channelId));
    if (remindAt === undefined) return undefined;
    if (remindAt > now) return Math.min(remindAt, now + MAX_SLEEP_MS);
  }
  const gatheredAt = endOfBurst([...cards, ...drafts], now);
  if (gatheredAt > now) return gatheredAt;

  const pending: Pending = {
    id: newId("msg"),
    createdAt: now,
    cardsAfter: card_seq,
    draftsAfter: draft_seq,
    tries: 0,
  };
  const begun = {
    card_seq: cards.at(-1)?.seq ?? card_seq,
    draft_seq: drafts.at(-1)?.seq ?? draft_seq,
    pending: JSON.stringify(pending),
  };
  const reminders = remindersOf(channel, cards);
  const current = await store.write({ accounts: [account_id] }, async (tx) => {
    if (!(await channelRows.byId(tx, channelId))) return undefined;
    await channelRows.update(tx, channelId, begun);
    await reminderRows.insert(tx, reminders);
    return channelRows.byId(tx, channelId);
  });
  return current && attempt(relay, current, pending);
}

function endOfBurst(arrivals: CardSummary[], now: number): number {
  // A time in the future is another machine's, and must hold nothing up.
  const times = arrivals.map(({ sent_at }) => sent_at).filter((time) => time <= now);
  times.sort((one, other) => one - other);
  return Math.min((times.at(-1) ?? 0) + DEBOUNCE_MS, (times[0] ?? 0) + MAX_GATHER_MS);
}

/** The cards that still need a notice, among the kinds that the person chose. */
async function newsOf(db: Db, channel: Channel, pending: Pending): Promise<News> {
  const { id, account_id, on_cards, on_drafts, on_due, card_seq, draft_seq } = channel;
  if (!(await activeName(db, account_id))) return NO_NEWS;
  const cards = on_cards ? await summaryRows.receivedAfter(db, account_id, pending.cardsAfter) : [];
  const drafts = on_drafts ? await summaryRows.heldAfter(db, account_id, pending.draftsAfter) : [];
  return {
    new_cards: cards.filter(({ seq, state }) => seq <= card_seq && state === "unread"),
    held_drafts: drafts.filter(({ seq }) => seq <= draft_seq),
    due_cards: on_due ? await summaryRows.remindedBy(db, id, pending.createdAt) : [],
  };
}

async function attempt(relay: Relay, channel: Channel, pending: Pending): Promise<number> {
  const { store, stopping } = relay;
  const { id, createdAt, tries } = pending;
  const news = await store.read((db) => newsOf(db, channel, pending));
  const hasNews = Object.values(news).some((cards) => cards.length > 0);
  const message = messageOf(relay, channel, { id, type: "notice", createdAt }, news);
  const failure = hasNews ? await deliver(relay, channel, message) : undefined;
  // A try that stopping cut short is no failure of the channel's.
  if (failure && stopping.signal.aborted) return Date.now();
  const retryMs = failure && failure.reason !== "gone" ? RETRIES_MS[tries] : undefined;
  const next_at = Date.now() + (retryMs ?? (hasNews ? COOLDOWN_MS : 0));
  await store.write({ accounts: [channel.account_id] }, async (tx) => {
    const next = retryMs ? JSON.stringify({ ...pending, tries: tries + 1 }) : null;
    await channelRows.update(tx, channel.id, { pending: next, next_at });
    if (!retryMs) await reminderRows.deleteUpTo(tx, channel.id, createdAt);
    if (hasNews) await recordOutcome(tx, channel, failure);
  });
  return next_at;
}
