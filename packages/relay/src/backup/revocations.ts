import { erase } from "../accounts/deletion.js";
import { record } from "../identity/activity.js";
import {
  accountRows,
  type Grant,
  grantRows,
  linkRows,
  sessionRows,
} from "../identity/repository.js";
import { discard } from "../mail/drafts.js";
import { addressRows, blockRows, type Card, cardRows, contactRows } from "../mail/repository.js";
import { markWithdrawn } from "../mail/storing.js";
import type { Db, Row } from "../storage/schema.js";
import { NOTICE_STEPS, type NoticeSnapshot, noticeSnapshotOf } from "./notices.js";
import { OAUTH_STEPS, type OAuthSnapshot, oauthSnapshotOf } from "./oauth.js";
import { PEER_STEPS, type PeerSnapshot, peerSnapshotOf } from "./peers.js";
import { lastActivityIn, tableRows, takenBackIn } from "./repository.js";
import type { SavedTable } from "./tables.js";

// A backup knows nothing of what was revoked after it was taken. The relay's own database does, if
// it is still there. Where it is not, no credential in the backup can be trusted.

/** What a database says about who may do what, and what was taken back. */
export interface Snapshot {
  accounts: Map<string, Row<"accounts">>;
  /** When each account last did something that is recorded, as every revocation is. */
  lastActive: Map<string, number>;
  grants: Map<string, Grant>;
  addresses: Map<string, Row<"addresses">>;
  sessions: Row<"sessions">[];
  links: Row<"links">[];
  contacts: Row<"contacts">[];
  holders: Row<"address_holders">[];
  blocks: Row<"blocks">[];
  peers: PeerSnapshot;
  notices: NoticeSnapshot;
  oauth: OAuthSnapshot;
  takenBack: Pick<Card, "id" | "state">[];
}

const byId = <Item extends { id: string }>(rows: Item[]): Map<string, Item> =>
  new Map(rows.map((row) => [row.id, row]));

const contactKey = ({ account_id, address_id, name_key }: Row<"contacts">): string =>
  `${account_id} ${address_id} ${name_key}`;

export const snapshotOf = async (db: Db): Promise<Snapshot> => ({
  accounts: byId(await tableRows.all(db, "accounts")),
  lastActive: await lastActivityIn(db),
  grants: byId(await tableRows.all(db, "grants")),
  addresses: byId(await tableRows.all(db, "addresses")),
  sessions: await tableRows.all(db, "sessions"),
  links: await tableRows.all(db, "links"),
  contacts: await tableRows.all(db, "contacts"),
  holders: await tableRows.all(db, "address_holders"),
  blocks: await tableRows.all(db, "blocks"),
  peers: await peerSnapshotOf(db),
  notices: await noticeSnapshotOf(db),
  oauth: await oauthSnapshotOf(db),
  takenBack: await takenBackIn(db),
});

export interface AffectedAccounts {
  /** The accounts whose credentials were ended. */
  ended: { id: string; name: string; isDisabled: boolean }[];
  /** The names of those that the relay's database no longer had, which are now disabled. */
  disabled: string[];
}

/** Takes from the restored tables all that `later` has revoked, or cannot answer for. */
export async function keepRevoked(tx: Db, later: Snapshot): Promise<AffectedAccounts> {
  const saved = await snapshotOf(tx);
  const isSameRelay = [...saved.accounts.keys()].some((id) => later.accounts.has(id));
  // An old copy of the database knows less than the backup does.
  const isBehind = [...later.accounts.values()].some(
    ({ id, deleted_at }) =>
      !deleted_at && (later.lastActive.get(id) ?? 0) < (saved.lastActive.get(id) ?? 0),
  );
  const affected: AffectedAccounts = { ended: [], disabled: [] };
  const known = new Set<string>();
  for (const { id, name, deleted_at, disabled_at } of saved.accounts.values()) {
    const current = later.accounts.get(id);
    if (deleted_at || current?.deleted_at) {
      await erase(tx, id);
      continue;
    }
    const isKnown = current && !isBehind;
    // It was deleted without a trace by an earlier release, or dropped by an earlier restore.
    const isMissing = isSameRelay && !isBehind && !current;
    const values = {
      password_hash: isKnown ? current.password_hash : null,
      disabled_at: isMissing ? Date.now() : (current?.disabled_at ?? disabled_at),
    };
    await accountRows.update(tx, id, values);
    if (isMissing) affected.disabled.push(name);
    if (isKnown) known.add(id);
    else affected.ended.push({ id, name, isDisabled: values.disabled_at !== null });
  }
  for (const step of Object.values(STEPS)) await step?.(tx, { saved, later, known, isSameRelay });
  for (const { id } of affected.ended) await record(tx, id, "account_restored");
  return affected;
}

interface Comparison {
  saved: Snapshot;
  later: Snapshot;
  /** The accounts that `later` can answer for. */
  known: Set<string>;
  isSameRelay: boolean;
}

export type Step = ((tx: Db, comparison: Comparison) => Promise<void>) | null;

/**
 * For each table, how to revoke again what a restore brought back, or null if it grants no access.
 * The type requires an entry for every table, so a new kind of credential cannot be forgotten.
 */
const STEPS: Record<SavedTable, Step> = {
  async accounts(tx, { later, isSameRelay }) {
    for (const account of later.accounts.values())
      if (isSameRelay && account.deleted_at) await accountRows.insert(tx, account);
  },
  async grants(tx, { saved, later, known }) {
    for (const { id, account_id, revoked_at } of saved.grants.values()) {
      if (revoked_at) continue;
      const current = known.has(account_id) ? later.grants.get(id) : undefined;
      await grantRows.update(
        tx,
        id,
        current
          ? {
              revoked_at: current.revoked_at,
              setting: current.setting,
              marked_at: current.marked_at,
            }
          : { revoked_at: Date.now() },
      );
    }
  },
  // One in doubt is only paused, since its contacts and threads would end with it.
  async addresses(tx, { saved, later, known }) {
    const now = Date.now();
    for (const { id, account_id, revoked_at, paused_at } of saved.addresses.values()) {
      if (revoked_at && !paused_at) continue;
      const current = later.addresses.get(id);
      const isKnown = current && (current.revoked_at || known.has(account_id));
      await addressRows.update(
        tx,
        id,
        isKnown
          ? { revoked_at: current.revoked_at, paused_at: current.paused_at }
          : { revoked_at: now, paused_at: now },
      );
    }
  },
  async sessions(tx, { saved, later, known }) {
    const live = new Set(later.sessions.map(({ hash }) => hash));
    for (const { hash, account_id } of saved.sessions)
      if (!live.has(hash) || !known.has(account_id)) await sessionRows.delete(tx, account_id, hash);
  },
  async links(tx, { saved, later, known }) {
    const live = new Set(later.links.map(({ hash }) => hash));
    for (const { hash, account_id } of saved.links)
      if (!live.has(hash) || !known.has(account_id ?? "")) await linkRows.delete(tx, "hash", hash);
  },
  async contacts(tx, { saved, later, known }) {
    const kept = new Set(later.contacts.map(contactKey));
    for (const contact of saved.contacts)
      if (known.has(contact.account_id) && !kept.has(contactKey(contact)))
        await contactRows.delete(tx, contact.account_id, contact.name);
  },
  async blocks(tx, { saved, later }) {
    for (const block of later.blocks)
      if (saved.accounts.has(block.account_id) && saved.accounts.has(block.blocked_id))
        await blockRows.insert(tx, block);
  },
  async address_holders(tx, { saved, later }) {
    for (const holder of later.holders)
      if (saved.accounts.has(holder.account_id)) await addressRows.addHolder(tx, holder);
  },
  async deliveries(tx, { later }) {
    for (const { id, state } of later.takenBack) {
      const card = await cardRows.byId(tx, { id });
      if (!card || card.state === state) continue;
      if (state === "discarded") await discard(tx, card);
      else await markWithdrawn(tx, card);
    }
  },
  ...PEER_STEPS,
  ...NOTICE_STEPS,
  ...OAUTH_STEPS,
  envelopes: null,
  card_contents: null,
  inbox_shares: null,
  activity: null,
};
