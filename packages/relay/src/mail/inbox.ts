import type { Input, Output } from "@mcp-cards/mailbox-protocol";
import { handOver } from "../accounts/agent-access.js";
import type { Caller } from "../accounts/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { type Card, DEFAULT_PAGE_SIZE, DELIVERED, OPEN, summariesOf } from "./cards.js";
import { pageOf, placeOf } from "./paging.js";
import { type Selection, search } from "./search.js";
import { waitForMail } from "./waiting.js";

const STATES = {
  open: OPEN,
  all: DELIVERED,
  unread: ["unread"],
  read: ["read"],
  resolved: ["resolved"],
} as const;

export async function countUnread(
  relay: Relay,
  caller: Caller,
  { wait_seconds }: Input<"unread"> = {},
  signal?: AbortSignal,
): Promise<number> {
  const count = async (): Promise<number> => {
    const { unread_cards } = await relay.store.read((db) =>
      db
        .selectFrom("accounts")
        .select("unread_cards")
        .where("id", "=", caller.accountId)
        .executeTakeFirstOrThrow(),
    );
    return unread_cards;
  };
  await waitForMail(relay, caller, wait_seconds, signal, async () => (await count()) > 0);
  return count();
}

export async function listInbox(
  relay: Relay,
  caller: Caller,
  request: Input<"inbox">,
  signal?: AbortSignal,
): Promise<Output<"inbox">> {
  const { store } = relay;
  const query = request.query?.trim();
  const { status = query ? "all" : "open", limit = DEFAULT_PAGE_SIZE, wait_seconds } = request;
  const wanted = { accountId: caller.accountId, before: placeOf(relay, caller, request.cursor) };
  const find = (selection: Selection): Promise<Card[]> =>
    query ? search(store, query, selection) : store.read((db) => newest(db, selection));

  await waitForMail(relay, caller, wait_seconds, signal, async () => {
    return (await find({ ...wanted, states: STATES.unread, count: 1 })).length > 0;
  });
  const found = await find({ ...wanted, states: STATES[status], count: limit + 1 });
  const { page, cursor } = pageOf(relay, caller, found, limit);
  const cards = await store.read((db) => summariesOf(db, caller, page));
  const reply = { unread: await countUnread(relay, caller), cards, cursor };
  return cards.length > 0 ? handOver(relay, caller, reply) : reply;
}

// One branch for each state, since the index is in order only within a state. They share one
// statement, so that a card that changes state meanwhile is listed once.
async function newest(db: Db, { accountId, states, before, count }: Selection): Promise<Card[]> {
  const branches = states.map((state) =>
    db
      .selectFrom(
        db
          .selectFrom("cards")
          .selectAll()
          .where("recipient_id", "=", accountId)
          .where("state", "=", state)
          .where("seq", "<", before)
          .orderBy("seq", "desc")
          .limit(count)
          .as("branch"),
      )
      .selectAll(),
  );
  const cards = await branches.reduce((all, branch) => all.unionAll(branch)).execute();
  return cards.sort((one, other) => other.seq - one.seq).slice(0, count);
}
