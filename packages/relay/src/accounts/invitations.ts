import { cutText } from "@mcp-cards/core";
import { Name, nameKey } from "@mcp-cards/mailbox-protocol";
import { notFound, parse } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db, Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { insertAddress } from "./addresses.js";
import { type Person, personOf } from "./callers.js";
import { insertLink, type LiveLink } from "./links.js";
import { tooMany } from "./too-many.js";

const MAX_INVITATIONS = 100;

interface Member {
  accountId: string;
  name: string;
}

function openInvitations(db: Db, { accountId }: Person): Promise<Row<"links">[]> {
  return db
    .selectFrom("links")
    .selectAll()
    .where("account_id", "=", accountId)
    .where("purpose", "=", "invitation")
    .where("expires_at", ">", Date.now())
    .orderBy("expires_at", "desc")
    .execute();
}

export const listInvitations = ({ store }: Relay, person: Person): Promise<Row<"links">[]> =>
  store.read((db) => openInvitations(db, person));

/** Gives the link, which is known only now. */
export async function invite(
  relay: Relay,
  person: Person,
  given: { label: string; swapsAddresses: boolean },
): Promise<string> {
  const label = parse(Name, given.label, "label");
  return relay.store.write(async (tx) => {
    if ((await openInvitations(tx, person)).length >= MAX_INVITATIONS)
      throw tooMany(MAX_INVITATIONS, "open invitations");
    await record(tx, person.accountId, "invitation_created", label);
    const terms = { label, swaps_addresses: Number(given.swapsAddresses) };
    return insertLink(relay, tx, "invitation", person.accountId, terms);
  });
}

export async function revokeInvitation(relay: Relay, person: Person, hash: string): Promise<void> {
  const { numDeletedRows } = await relay.store.write((tx) =>
    tx
      .deleteFrom("links")
      .where("hash", "=", hash)
      .where("account_id", "=", person.accountId)
      .where("purpose", "=", "invitation")
      .executeTakeFirstOrThrow(),
  );
  if (numDeletedRows === 0n) throw notFound("invitation");
}

/**
 * An agent reads its contacts' names unfenced and unmarked, so each person names the other: the
 * host by the invitation's label, and the guest by `hostAs`.
 */
export async function acceptInvitation(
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
  await handAddress(tx, host, invited);
  await handAddress(tx, invited, host);
}

/** Gives `holder` a contact for `owner`, through an address of its own that nobody ever sees. */
async function handAddress(tx: Db, owner: Member, holder: Member): Promise<void> {
  const { id } = await insertAddress(tx, personOf(owner.accountId), holder.name);
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? owner.name : `${cutText(owner.name, 70)} ${copy}`;
    const added = await tx
      .insertInto("contacts")
      .values({ account_id: holder.accountId, name, name_key: nameKey(name), address_id: id })
      .onConflict((conflict) => conflict.doNothing())
      .returning("name")
      .executeTakeFirst();
    if (added) return;
  }
}
