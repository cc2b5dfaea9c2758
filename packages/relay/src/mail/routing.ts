import { type Input, nameKey, type Output } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import { activeName } from "../identity/accounts.js";
import { liveGrant, markAndReturn } from "../identity/agent-access.js";
import type { Agent, Caller } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { findAddress, readAddress } from "./addresses.js";
import { visibleCard } from "./cards.js";
import { isRemoteAddressId, localName, remoteAddressId, remoteId, remoteName } from "./names.js";
import { decideSend, type RouteFacts } from "./policy.js";
import { isThisRelay, obstacleTo } from "./relays.js";
import {
  addressRows,
  blockRows,
  type Card,
  type Contact,
  contactRows,
  DELIVERED,
  type LiveAddress,
  ownerRows,
  remoteBlockRows,
} from "./repository.js";

type Target = Input<"recipient">;

export interface Route
  extends RouteFacts,
    Pick<Card, "address_id" | "recipient_label" | "source_id"> {
  /** Null if the recipient is on another relay, and so is `remote`. */
  recipient_id: string | null;
  remote?: { peer: string; name: string; secret: string | null };
  /** The card that is answered. */
  parent?: Card;
}

const NO_ROUTE: Route = {
  isReply: false,
  isOpen: false,
  blockedBy: undefined,
  address_id: "",
  recipient_id: null,
  recipient_label: null,
  source_id: "",
};

/** Where a card would go, and what stands in its way. It throws if the target names nothing. */
export async function routeOf(
  relay: Relay,
  db: Db,
  sender: Caller | undefined,
  target: Target,
): Promise<Route> {
  if (target.address !== undefined) return addressRoute(relay, db, sender, target.address, null);
  if (!sender) throw new ApiError("token_missing");
  if (target.reply_to !== undefined) return replyRoute(relay, db, sender, target.reply_to);
  const contact = await contactRows.named(db, {
    accountId: sender.accountId,
    key: nameKey(target.contact ?? ""),
  });
  if (!contact) throw new ApiError("contact_not_found");
  return contactRoute(relay, db, sender, contact);
}

export async function addressRoute(
  relay: Relay,
  db: Db,
  sender: Caller | undefined,
  text: string,
  label: string | null,
): Promise<Route> {
  const { secret, relay: peer } = readAddress(text);
  if (!peer || isThisRelay(relay, peer))
    return throughAddress(db, sender, await findAddress(db, secret), label);
  if (!sender) throw new ApiError("address_elsewhere");
  return throughPeer(relay, db, sender, peer, secret, label);
}

export async function contactRoute(
  relay: Relay,
  db: Db,
  sender: Caller,
  contact: Contact,
): Promise<Route> {
  if (contact.remote_address)
    return addressRoute(relay, db, sender, contact.remote_address, contact.name);
  const { address_id, owner_id, owner, owner_name, revoked_at, disabled_at, name } = contact;
  // An imported contact leads only to an account of the name that it was exported with.
  if (!owner_id || nameKey(owner_name ?? owner ?? "") !== nameKey(owner ?? "")) return NO_ROUTE;
  const route = await throughAddress(db, sender, { id: address_id, account_id: owner_id }, name);
  return { ...route, isOpen: revoked_at === null && disabled_at === null };
}

/** Where a draft would go now. */
export async function draftRoute(
  relay: Relay,
  db: Db,
  sender: Caller,
  draft: Card,
): Promise<Route> {
  if (!draft.recipient_id && !draft.peer) return NO_ROUTE;
  if (draft.reply_to) return replyRoute(relay, db, sender, draft.reply_to);
  if (draft.peer && draft.peer_address)
    return throughPeer(relay, db, sender, draft.peer, draft.peer_address, null);
  return throughAddress(
    db,
    sender,
    await addressRows.live.id(db, { value: draft.address_id }),
    null,
  );
}

/** The route, if a person could send along it now. */
export function requireOpenRoute(route: Route): Route {
  const decision = decideSend({ route });
  if (decision.action === "refuse") throw new ApiError(decision.code);
  return route;
}

async function blockBetween(
  db: Db,
  { accountId }: Caller,
  other: string,
): Promise<RouteFacts["blockedBy"]> {
  const block = await blockRows.between(db, { one: accountId, other });
  return block && (block.account_id === accountId ? "sender" : "recipient");
}

async function throughAddress(
  db: Db,
  sender: Caller | undefined,
  address: LiveAddress | undefined,
  label: string | null,
): Promise<Route> {
  if (!address) return NO_ROUTE;
  const { id, account_id } = address;
  const blockedBy = sender
    ? await blockBetween(db, sender, account_id)
    : (await blockRows.ofHolder(db, address)) && "recipient";
  return {
    isReply: false,
    isOpen: true,
    blockedBy,
    address_id: id,
    recipient_id: account_id,
    recipient_label: label,
    source_id: id,
  };
}

/** Only the peer knows whether its address works, and it says so when it gets the card. */
async function throughPeer(
  relay: Relay,
  db: Db,
  sender: Caller,
  peer: string,
  secret: string,
  label: string | null,
): Promise<Route> {
  const address_id = remoteAddressId(peer, secret);
  const owner = await ownerRows.get(db, { account_id: sender.accountId, address_id });
  const name = owner?.name ?? remoteName(peer);
  return {
    ...(await toRemote(relay, db, sender, { peer, name, secret })),
    isReply: false,
    isOpen: true,
    address_id,
    recipient_label: label,
  };
}

async function toRemote(
  relay: Relay,
  db: Db,
  { accountId }: Caller,
  remote: NonNullable<Route["remote"]>,
): Promise<Pick<Route, "remote" | "recipient_id" | "source_id" | "obstacle" | "blockedBy">> {
  const block = { account_id: accountId, blocked_id: remoteId(remote.name) };
  return {
    remote,
    recipient_id: null,
    source_id: accountId,
    obstacle: obstacleTo(relay, remote.peer),
    blockedBy: (await remoteBlockRows.get(db, block)) && "sender",
  };
}

/** Whether this relay lets a thread with a peer go on. The relay that has its address decides. */
export const isThreadOpen = async (db: Db, { address_id }: Card): Promise<boolean> =>
  isRemoteAddressId(address_id) ||
  (await addressRows.live.id(db, { value: address_id })) !== undefined;

/** A reply to one's own card goes to that card's recipient. */
async function replyRoute(relay: Relay, db: Db, sender: Caller, parentId: string): Promise<Route> {
  const parent = await visibleCard(db, sender, parentId);
  if (!DELIVERED.includes(parent.state)) throw new ApiError("card_not_found");
  if (parent.sender_name === null) throw new ApiError("sender_unverified");
  const isOwn = parent.sender_id === sender.accountId;
  const recipient_label = isOwn ? parent.recipient_label : null;
  if (parent.peer) {
    const name = (isOwn && parent.recipient_name) || parent.sender_name;
    return {
      ...(await toRemote(relay, db, sender, { peer: parent.peer, name, secret: null })),
      isReply: true,
      isOpen: parent.transit !== "failed" && (await isThreadOpen(db, parent)),
      address_id: parent.address_id,
      recipient_label,
      parent,
    };
  }
  const otherId = isOwn ? parent.recipient_id : parent.sender_id;
  if (!otherId) return { ...NO_ROUTE, isReply: true };
  const address = await addressRows.live.id(db, { value: parent.address_id });
  return {
    isReply: true,
    isOpen: address !== undefined && (await activeName(db, otherId)) !== undefined,
    blockedBy: await blockBetween(db, sender, otherId),
    address_id: parent.address_id,
    recipient_id: otherId,
    recipient_label,
    source_id: address?.account_id === otherId ? address.id : sender.accountId,
    parent,
  };
}

export const checkTarget = async (relay: Relay, caller: Caller, target: Target): Promise<Route> =>
  requireOpenRoute(await relay.store.read((db) => routeOf(relay, db, caller, target)));

/** What an agent needs to know before it asks its person to confirm. */
export async function describeRecipient(
  relay: Relay,
  agent: Agent,
  target: Target,
): Promise<Output<"recipient">> {
  const { setting } = await relay.store.read((db) => liveGrant(db, "id", agent.grantId));
  const route = await checkTarget(relay, agent, target);
  const reply = {
    key: route.parent?.id ?? route.address_id,
    web_approval: setting === "web",
    web_url: `${relay.origin}/`,
  };
  if (!route.parent) return reply;
  // The label is whatever that card's writer gave, so it too may quote a stranger.
  if (route.recipient_label && !route.parent.may_quote)
    return { ...reply, name: route.recipient_label };
  const { recipient_id: id, remote } = route;
  const account = id && (await relay.store.read((db) => activeName(db, id)));
  return markAndReturn(relay, agent, {
    ...reply,
    name: account ? localName(account) : remote?.name,
  });
}
