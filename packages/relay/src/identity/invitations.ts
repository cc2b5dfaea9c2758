import { Name } from "@mcp-cards/mailbox-protocol";
import { parse, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { lockOf, type Person } from "./callers.js";
import { insertLink } from "./links.js";
import { linkRows } from "./repository.js";
import { requireSignedIn } from "./sessions.js";

const MAX_INVITATIONS = 100;

export const listInvitations = ({ store }: Relay, person: Person): Promise<Row<"links">[]> =>
  store.read((db) => linkRows.invitationsOf(db, person.accountId));

/** Gives the link. It cannot be shown again, since only its hash is stored. */
export async function invite(
  relay: Relay,
  person: Person,
  given: { label: string; swapsAddresses: boolean },
): Promise<string> {
  const label = parse(Name, given.label, "label");
  return relay.store.write(lockOf(person), async (tx) => {
    await requireSignedIn(tx, person);
    if ((await linkRows.invitationsOf(tx, person.accountId)).length >= MAX_INVITATIONS)
      throw refusal("too_many_invitations", MAX_INVITATIONS);
    await record(tx, person.accountId, "invitation_created", label);
    const terms = { label, swaps_addresses: Number(given.swapsAddresses) };
    return insertLink(relay, tx, "invitation", person.accountId, terms);
  });
}

export const revokeInvitation = ({ store }: Relay, person: Person, hash: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const link = await linkRows.live(tx, "invitation", hash);
    if (link?.account_id !== person.accountId) throw refusal("invitation_gone");
    await linkRows.delete(tx, "hash", hash);
    await record(tx, person.accountId, "invitation_revoked", link.label ?? "");
  });
