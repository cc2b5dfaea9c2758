import type { Input, Output } from "@mcp-cards/mailbox-protocol";
import { markAndReturn } from "../identity/agent-access.js";
import { type Caller, hashOf, type Person } from "../identity/callers.js";
import { accountRows } from "../identity/repository.js";
import type { Relay } from "../relay.js";
import { DEFAULT_PAGE_SIZE, summariesOf } from "./cards.js";
import { pageOf, placeOf } from "./paging.js";
import { type Card, cardRows, DELIVERED, type Folder, OPEN, queueRows } from "./repository.js";
import { search } from "./search.js";
import { waitForMail } from "./waiting.js";

const STATES = {
  open: OPEN,
  all: DELIVERED,
  unread: ["unread"],
  read: ["read"],
  resolved: ["resolved"],
} as const;

export type InboxFilter = keyof typeof STATES;

export const foldersOf = ({ accountId }: Caller, filter: InboxFilter): Folder[] =>
  STATES[filter].map((state) => ({ accountId, state }));

export const sentFolder = ({ accountId }: Caller): Folder => ({ accountId, state: "sent" });

/** One page of these folders, newest first, of the cards that match `query` if there is one. */
export async function listCards(
  relay: Relay,
  caller: Caller,
  folders: Folder[],
  request: Pick<Input<"inbox">, "query" | "cursor" | "limit">,
): Promise<{ page: Card[]; cursor: string | undefined }> {
  const { limit = DEFAULT_PAGE_SIZE } = request;
  const query = request.query?.trim();
  const before = placeOf(relay, caller, request.cursor);
  const found = query
    ? await search(relay, query, folders, before, limit + 1)
    : await relay.store.read((db) => cardRows.newest(db, folders, before, limit + 1));
  return pageOf(relay, caller, found, limit);
}

export async function countUnread(
  relay: Relay,
  caller: Caller,
  { wait_seconds }: Input<"unread"> = {},
  signal?: AbortSignal,
): Promise<number> {
  const count = async (): Promise<number> =>
    (await relay.store.read((db) => accountRows.byId(db, caller.accountId)))?.unread_cards ?? 0;
  await waitForMail(relay, caller, wait_seconds, signal, async () => (await count()) > 0);
  return count();
}

export async function listInbox(
  relay: Relay,
  caller: Caller,
  request: Input<"inbox">,
  signal?: AbortSignal,
): Promise<Output<"inbox">> {
  const { status = request.query?.trim() ? "all" : "open", wait_seconds } = request;
  await waitForMail(
    relay,
    caller,
    wait_seconds,
    signal,
    async () =>
      (await listCards(relay, caller, foldersOf(caller, "unread"), { ...request, limit: 1 })).page
        .length > 0,
  );
  const { page, cursor } = await listCards(relay, caller, foldersOf(caller, status), request);
  const cards = await relay.store.read((db) => summariesOf(db, caller, page));
  const reply = { unread: await countUnread(relay, caller), cards, cursor };
  return cards.length > 0 ? markAndReturn(relay, caller, reply) : reply;
}

export interface Counts {
  unread: number;
  held: number;
  /** Changes when the inbox, the drafts or the cards in transit do, even if the counts come out the same. */
  version: string;
}

export const countsOf = ({ store }: Relay, person: Person): Promise<Counts> =>
  store.read(async (db) => {
    const { unread_cards = 0, open_cards } = (await accountRows.byId(db, person.accountId)) ?? {};
    const [newest] = await cardRows.newest(
      db,
      foldersOf(person, "all"),
      Number.MAX_SAFE_INTEGER,
      1,
    );
    const held = await cardRows.heldIds(db, person.accountId);
    const inTransit = await queueRows.count(db, person.accountId, "card", "withdraw");
    const version = hashOf([unread_cards, open_cards, newest?.id, held, inTransit].join()).slice(
      0,
      12,
    );
    return { unread: unread_cards, held: held.length, version };
  });
