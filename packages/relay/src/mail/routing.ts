import { type Input, nameKey, type Output } from "@mcp-cards/mailbox-protocol";
import { addressGiven, type LiveAddress, liveAddress } from "../accounts/addresses.js";
import { handOver, liveToken } from "../accounts/agent-access.js";
import type { Agent, Caller } from "../accounts/callers.js";
import { ApiError } from "../errors.js";
import type { Relay } from "../relay.js";
import { preparedLookup } from "../storage/prepared.js";
import type { Db } from "../storage/schema.js";
import { type Card, DELIVERED, visibleCard } from "./cards.js";

type Target = Input<"recipient">;

export interface Route
  extends Pick<Card, "address_id" | "recipient_id" | "recipient_label" | "source_id"> {
  /** The card that is answered. */
  parent?: Card;
}

/** Where a card would go. It throws unless the sender may send there now. */
export async function routeOf(db: Db, sender: Caller | undefined, target: Target): Promise<Route> {
  if (target.address !== undefined)
    return throughAddress(db, sender, await addressGiven(db, target.address), null);
  if (!sender) throw new ApiError("token_missing");
  if (target.reply_to !== undefined) return replyRoute(db, sender, target.reply_to);
  const contact = await db
    .selectFrom("contacts")
    .select(["name", "address_id"])
    .where("account_id", "=", sender.accountId)
    .where("name_key", "=", nameKey(target.contact ?? ""))
    .executeTakeFirst();
  if (!contact) throw new ApiError("contact_not_found");
  return throughAddress(db, sender, await liveAddress(db, "id", contact.address_id), contact.name);
}

/** Throws unless a draft may still go where it was addressed. */
export async function recheckRoute(db: Db, sender: Caller, draft: Card): Promise<void> {
  if (draft.reply_to) await replyRoute(db, sender, draft.reply_to);
  else await throughAddress(db, sender, await liveAddress(db, "id", draft.address_id), null);
}

async function throughAddress(
  db: Db,
  sender: Caller | undefined,
  address: LiveAddress | undefined,
  label: string | null,
): Promise<Route> {
  // Being blocked looks the same as a revoked address.
  if (!address || (sender && (await isBlocked(db, sender.accountId, address.account_id))))
    throw new ApiError("address_refused");
  const { id, account_id } = address;
  return { address_id: id, recipient_id: account_id, recipient_label: label, source_id: id };
}

/** A reply to one's own card goes to that card's recipient. */
async function replyRoute(db: Db, sender: Caller, parentId: string): Promise<Route> {
  const parent = await visibleCard(db, sender, parentId);
  if (!DELIVERED.includes(parent.state)) throw new ApiError("card_not_found");
  if (parent.sender_name === null) throw new ApiError("sender_unverified");
  const isOwn = parent.sender_id === sender.accountId;
  const otherId = isOwn ? parent.recipient_id : parent.sender_id;
  const address = await liveAddress(db, "id", parent.address_id);
  if (
    !otherId ||
    !address ||
    (await activeName(db, otherId)) === undefined ||
    (await isBlocked(db, sender.accountId, otherId))
  )
    throw new ApiError("reply_refused");
  return {
    address_id: address.id,
    recipient_id: otherId,
    recipient_label: isOwn ? parent.recipient_label : null,
    source_id: address.account_id === otherId ? address.id : sender.accountId,
    parent,
  };
}

/** An account's name, unless it is gone or disabled. */
export async function activeName(db: Db, accountId: string): Promise<string | undefined> {
  const account = await db
    .selectFrom("accounts")
    .select("name")
    .where("id", "=", accountId)
    .where("disabled_at", "is", null)
    .executeTakeFirst();
  return account?.name;
}

const blockBetween = preparedLookup((db, { one, other }: { one: string; other: string }) =>
  db
    .selectFrom("blocks")
    .select("account_id")
    .where("account_id", "in", [one, other])
    .where("blocked_id", "in", [one, other]),
);

async function isBlocked(db: Db, one: string, other: string): Promise<boolean> {
  return (await blockBetween(db, { one, other })) !== undefined;
}

/** What an agent needs to know before it asks its person to confirm. */
export async function describeRecipient(
  relay: Relay,
  agent: Agent,
  target: Target,
): Promise<Output<"recipient">> {
  const { setting } = await relay.store.read((db) => liveToken(db, "id", agent.tokenId));
  const route = await relay.store.read((db) => routeOf(db, agent, target));
  const reply = {
    key: route.parent?.id ?? route.address_id,
    web_approval: setting === "web",
    web_url: `${relay.origin}/`,
  };
  if (!route.parent) return reply;
  // The label is whatever that card's writer gave, so it too may quote a stranger.
  if (route.recipient_label && !route.parent.may_quote)
    return { ...reply, name: route.recipient_label };
  const name = await relay.store.read((db) => activeName(db, route.recipient_id));
  return handOver(relay, agent, { ...reply, name });
}
