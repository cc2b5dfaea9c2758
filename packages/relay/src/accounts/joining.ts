import { cutText } from "@mcp-cards/core";
import { Name } from "@mcp-cards/mailbox-protocol";
import { parse } from "../errors.js";
import { type Access, grantAccess, insertAccount, NEW_ACCOUNTS } from "../identity/accounts.js";
import { record } from "../identity/activity.js";
import { personOf } from "../identity/callers.js";
import { findLink, spendLink } from "../identity/links.js";
import { hashPassword } from "../identity/passwords.js";
import type { LiveLink } from "../identity/repository.js";
import { insertSession, replacePassword } from "../identity/sessions.js";
import type { Client } from "../identity/signing-in.js";
import { insertAddress } from "../mail/addresses.js";
import { insertContact } from "../mail/contacts.js";
import type { Relay } from "../relay.js";
import type { Db, LinkPurpose } from "../storage/schema.js";

interface Member {
  accountId: string;
  name: string;
}

export async function addAccount(
  relay: Relay,
  given: string,
): Promise<Access & { address: string }> {
  const name = parse(Name, given, "name");
  return relay.store.write({ names: [NEW_ACCOUNTS] }, async (tx) => {
    const person = await insertAccount(tx, name);
    const { agentToken, signInUrl } = await grantAccess(relay, tx, person);
    const { address } = await insertAddress(relay, tx, person, "first address");
    return { name, agentToken, address, signInUrl };
  });
}

/**
 * Every link sets a password. All but a sign-in link also create the account, under `name`. Gives
 * the new session's secret.
 */
export async function redeemLink(
  relay: Relay,
  { purpose, code }: { purpose: LinkPurpose; code: string },
  given: { name: string; password: string; contact?: string },
  client: Client,
): Promise<string> {
  // First, so that nobody without a link can make the relay hash.
  const { account_id } = await findLink(relay, purpose, code);
  const name = purpose === "sign-in" ? undefined : parse(Name, given.name, "name");
  const passwordHash = await hashPassword(given.password);
  return relay.store.write({ accounts: [account_id], names: [NEW_ACCOUNTS] }, async (tx) => {
    const link = await spendLink(tx, purpose, code);
    const accountId = name ? (await insertAccount(tx, name)).accountId : String(link.account_id);
    if (name && purpose === "invitation")
      await acceptInvitation(relay, tx, link, { accountId, name }, given.contact);
    await replacePassword(tx, accountId, passwordHash);
    return insertSession(tx, accountId, client.description, "signed_in_by_link");
  });
}

/**
 * An agent reads its contacts' names unfenced and unmarked, so each person names the other: the
 * host by the invitation's label, and the guest by `hostAs`.
 */
async function acceptInvitation(
  relay: Relay,
  tx: Db,
  link: LiveLink,
  guest: Member,
  hostAs?: string,
): Promise<void> {
  const hostId = String(link.account_id);
  await record(tx, hostId, "invitation_accepted", guest.name);
  if (!link.swaps_addresses) return;
  const host = { accountId: hostId, name: parse(Name, hostAs || link.name, "contact") };
  const invited = { accountId: guest.accountId, name: String(link.label) };
  await shareAddress(relay, tx, host, invited);
  await shareAddress(relay, tx, invited, host);
}

/** Gives `holder` a contact for `owner`, through an address of its own that nobody ever sees. */
async function shareAddress(relay: Relay, tx: Db, owner: Member, holder: Member): Promise<void> {
  const { id } = await insertAddress(relay, tx, personOf(owner.accountId), holder.name);
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? owner.name : `${cutText(owner.name, 70)} ${copy}`;
    if (await insertContact(tx, personOf(holder.accountId), name, id)) return;
  }
}
