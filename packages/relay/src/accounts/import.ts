import { Name, newId } from "@mcp-cards/mailbox-protocol";
import { parse } from "../errors.js";
import { type Access, grantAccess, insertAccount, NEW_ACCOUNTS } from "../identity/accounts.js";
import { record } from "../identity/activity.js";
import { hashOf, type Person } from "../identity/callers.js";
import { accountRows, activityRows, grantRows } from "../identity/repository.js";
import { insertAddress } from "../mail/addresses.js";
import { insertContact, listContactStates } from "../mail/contacts.js";
import { localName, remoteId } from "../mail/names.js";
import {
  addressRows,
  blockRows,
  cardRows,
  type NewCard,
  remoteBlockRows,
} from "../mail/repository.js";
import { contentJson } from "../mail/sending.js";
import { insertCard } from "../mail/storing.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import type { AccountExport, ExportedCard } from "./export-format.js";

// Anyone can edit an export, so an import changes nothing outside the new account: its cards are
// private copies, whose other party is only a name.

export interface Imported extends Access {
  address: string;
  cards: number;
  /** The contacts that lead to no working address on this relay yet. */
  unreachable: string[];
  /** The blocked names that no account here has, and which are therefore not blocked. */
  notBlocked: string[];
}

/** Creates an account from an export, whole or not at all. */
export async function importAccount(
  relay: Relay,
  exported: AccountExport,
  givenName?: string,
): Promise<Imported> {
  const name = parse(Name, givenName ?? exported.name, "name");
  const { person, ...imported } = await relay.store.write({ names: [NEW_ACCOUNTS] }, async (tx) => {
    const person = await insertAccount(tx, name);
    const { accountId } = person;
    const addressIds = await importAddresses(tx, person, exported);
    const cardIds = await importCards(tx, { accountId, name }, exported, addressIds);
    for (const contact of exported.contacts) {
      const { account, address_id } = contact;
      await insertContact(
        tx,
        person,
        contact.name,
        (account && address_id) || newId("addr"),
        account,
      );
    }
    const notBlocked = await importBlocks(tx, person, exported.blocked);
    for (const name of exported.blocked_elsewhere)
      await remoteBlockRows.insert(tx, { account_id: accountId, blocked_id: remoteId(name), name });
    await importRecord(tx, person, exported, cardIds);
    const { address } = await insertAddress(relay, tx, person, "first address");
    return {
      person,
      name,
      ...(await grantAccess(relay, tx, person)),
      address,
      cards: exported.cards.length,
      notBlocked,
    };
  });
  const contacts = await listContactStates(relay, person);
  return {
    ...imported,
    unreachable: contacts
      .filter(({ obstacle }) => obstacle === "dead")
      .map((contact) => contact.name),
  };
}

/** The hash of a secret that nobody has. */
const unusableHash = (): string => hashOf(newId("none"));

/**
 * They keep their ids, so that other people's contacts lead to them again. They are paused, since
 * the export cannot know which were revoked after it. Gives each one's id by its old one.
 */
async function importAddresses(
  tx: Db,
  { accountId }: Person,
  { addresses }: AccountExport,
): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  const now = Date.now();
  for (const { id: old, label, created_at, revoked_at, paused_at } of addresses) {
    const id = (await addressRows.by(tx, "id", old)) ? newId("addr") : old;
    await addressRows.insert(tx, {
      id,
      account_id: accountId,
      hash: unusableHash(),
      label,
      created_at,
      revoked_at: revoked_at ?? now,
      paused_at: revoked_at ? paused_at : now,
    });
    ids.set(old, id);
  }
  return ids;
}

/** A card keeps its id unless this relay has one by that id. Gives each one's id by its old one. */
async function importCards(
  tx: Db,
  { accountId, name }: { accountId: string; name: string },
  exported: AccountExport,
  addressIds: Map<string, string>,
): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  const idOf = async (old: string): Promise<string> => {
    const id = ids.get(old) ?? ((await cardRows.byId(tx, { id: old })) ? newId("card") : old);
    ids.set(old, id);
    return id;
  };
  const byLabel = new Map(exported.addresses.map(({ id, label }) => [label, id]));
  for (const card of exported.cards) {
    const { mine, state, content } = card;
    const isToSelf =
      mine && !card.delivery && [exported.name, localName(exported.name)].includes(card.to ?? "");
    const address_id =
      addressIds.get(card.address_id ?? byLabel.get(card.via ?? "") ?? "") ?? newId("addr");
    const json = content && contentJson(content);
    const isDraft = state === "held" || state === "discarded";
    const stored: NewCard = {
      id: await idOf(card.id),
      thread_id: await idOf(card.thread),
      reply_to: card.reply_to ? await idOf(card.reply_to) : null,
      sender_id: mine ? accountId : null,
      sender_name: mine ? name : (card.from ?? null),
      grant_id: null,
      idempotency_key: null,
      digest: hashOf(json ?? ""),
      hold_reason: card.held ?? (isDraft ? "unanswered" : null),
      kind: card.kind,
      title: card.title,
      due: content?.due ?? null,
      // Nothing says what its writer had read.
      may_quote: 1,
      sent_at: card.sent_at,
      address_id,
      recipient_id: !mine || isToSelf ? accountId : null,
      recipient_name: isToSelf ? null : (card.to ?? null),
      recipient_label: card.to_label ?? null,
      source_id: address_id,
      state,
      read_at: card.read_at,
      // Without a time, retention counts from now.
      closed_at: card.resolved_at ?? card.closed_at ?? (state === "resolved" ? Date.now() : null),
    };
    await insertCard(tx, stored, json);
    if (mine && card.delivery) await importDelivery(tx, stored.id, card);
  }
  return ids;
}

/** A copy is never sent, so one that was waiting must not seem to be on its way, or to have arrived. */
async function importDelivery(
  tx: Db,
  id: string,
  { delivery, reason }: ExportedCard,
): Promise<void> {
  const card = await cardRows.byId(tx, { id });
  const isUnfinished = delivery === "waiting";
  if (card)
    await cardRows.setState(tx, card, {
      state: card.state,
      transit: isUnfinished ? "failed" : delivery,
      transit_reason: isUnfinished ? "imported" : reason,
    });
}

async function importBlocks(tx: Db, { accountId }: Person, names: string[]): Promise<string[]> {
  const missing: string[] = [];
  for (const name of names) {
    const account = await accountRows.byName(tx, name);
    if (account && account.id !== accountId)
      await blockRows.insert(tx, { account_id: accountId, blocked_id: account.id });
    else missing.push(name);
  }
  return missing;
}

/** Its agent tokens come as history: an export holds no secret that could make one work. */
async function importRecord(
  tx: Db,
  { accountId }: Person,
  { agent_tokens, activity }: AccountExport,
  cardIds: Map<string, string>,
): Promise<void> {
  for (const grant of agent_tokens)
    await grantRows.insert(tx, {
      ...grant,
      id: newId("token"),
      account_id: accountId,
      hash: unusableHash(),
      revoked_at: grant.revoked_at ?? Date.now(),
    });
  for (const [index, entry] of activity.toReversed().entries()) {
    const detail = entry.detail.replace(/^card_\w+/, (id) => cardIds.get(id) ?? id);
    await activityRows.insert(tx, { ...entry, detail, account_id: accountId, number: index + 1 });
  }
  await record(tx, accountId, "account_imported");
}
