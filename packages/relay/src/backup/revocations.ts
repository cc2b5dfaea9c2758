import { record } from "../accounts/activity.js";
import { erase } from "../accounts/deletion.js";
import { moveCard } from "../mail/counts.js";
import { discard } from "../mail/drafts.js";
import type { Db, Row } from "../storage/schema.js";

// A backup knows nothing of what was revoked after it was taken. The relay's own database does, if
// it is still there. Where it is not, no credential in the backup can be trusted.

/** What a database says about who may do what, and what was taken back. */
export interface Standing {
  accounts: Map<string, Row<"accounts">>;
  /** When each account last did something that is recorded, as every revocation is. */
  lastActive: Map<string, number>;
  tokens: Map<string, Row<"agent_tokens">>;
  addresses: Map<string, Row<"addresses">>;
  /** The hashes of sign-ins and one-time links. */
  entries: Set<string>;
  contacts: Set<string>;
  blocks: Row<"blocks">[];
  takenBack: Pick<Row<"cards">, "id" | "state">[];
}

const byId = <Item extends { id: string }>(rows: Item[]): Map<string, Item> =>
  new Map(rows.map((row) => [row.id, row]));

const contactKey = ({ account_id, address_id, name_key }: Row<"contacts">): string =>
  `${account_id} ${address_id} ${name_key}`;

export async function standingIn(db: Db): Promise<Standing> {
  const activity = await db
    .selectFrom("activity")
    .select(({ fn }) => ["account_id", fn.max("created_at").as("last")])
    .groupBy("account_id")
    .execute();
  const entries = await db
    .selectFrom("sessions")
    .select("hash")
    .union(db.selectFrom("links").select("hash"))
    .execute();
  return {
    accounts: byId(await db.selectFrom("accounts").selectAll().execute()),
    lastActive: new Map(activity.map(({ account_id, last }) => [account_id, last])),
    tokens: byId(await db.selectFrom("agent_tokens").selectAll().execute()),
    addresses: byId(await db.selectFrom("addresses").selectAll().execute()),
    entries: new Set(entries.map(({ hash }) => hash)),
    contacts: new Set((await db.selectFrom("contacts").selectAll().execute()).map(contactKey)),
    blocks: await db.selectFrom("blocks").selectAll().execute(),
    takenBack: await db
      .selectFrom("cards")
      .select(["id", "state"])
      .where("state", "in", ["withdrawn", "discarded"])
      .execute(),
  };
}

export interface Doubts {
  /** The accounts whose credentials were ended. */
  ended: { id: string; name: string; isDisabled: boolean }[];
  /** The names of those that the relay's database no longer had, which are now disabled. */
  disabled: string[];
}

/** Takes from the restored tables all that `later` has revoked, or cannot answer for. */
export async function keepRevoked(tx: Db, later: Standing): Promise<Doubts> {
  const saved = await standingIn(tx);
  const isSameRelay = [...saved.accounts.keys()].some((id) => later.accounts.has(id));
  // An old copy of the database knows less than the backup does.
  const isBehind = [...later.accounts.values()].some(
    ({ id, deleted_at }) =>
      !deleted_at && (later.lastActive.get(id) ?? 0) < (saved.lastActive.get(id) ?? 0),
  );
  const doubts: Doubts = { ended: [], disabled: [] };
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
    const changes = {
      password_hash: isKnown ? current.password_hash : null,
      disabled_at: isMissing ? Date.now() : (current?.disabled_at ?? disabled_at),
    };
    await tx.updateTable("accounts").set(changes).where("id", "=", id).execute();
    if (isMissing) doubts.disabled.push(name);
    if (isKnown) known.add(id);
    else doubts.ended.push({ id, name, isDisabled: changes.disabled_at !== null });
  }
  await keepTokensRevoked(tx, saved, later, known);
  await keepAddressesRevoked(tx, saved, later, known);
  await keepEntriesEnded(tx, later, known);
  await keepContactsRemoved(tx, later, known);
  if (isSameRelay) await keepNamesAndBlocks(tx, saved, later);
  await keepCardsTakenBack(tx, later);
  for (const { id } of doubts.ended) await record(tx, id, "account_restored");
  return doubts;
}

async function keepTokensRevoked(
  tx: Db,
  saved: Standing,
  later: Standing,
  known: Set<string>,
): Promise<void> {
  for (const { id, account_id, revoked_at } of saved.tokens.values()) {
    if (revoked_at) continue;
    const current = known.has(account_id) ? later.tokens.get(id) : undefined;
    const changes = current
      ? { revoked_at: current.revoked_at, setting: current.setting, marked_at: current.marked_at }
      : { revoked_at: Date.now() };
    await tx.updateTable("agent_tokens").set(changes).where("id", "=", id).execute();
  }
}

/** One in doubt is only paused, since its contacts and threads would end with it. */
async function keepAddressesRevoked(
  tx: Db,
  saved: Standing,
  later: Standing,
  known: Set<string>,
): Promise<void> {
  const now = Date.now();
  for (const { id, account_id, revoked_at, paused_at } of saved.addresses.values()) {
    if (revoked_at && !paused_at) continue;
    const current = later.addresses.get(id);
    const changes =
      current && (current.revoked_at || known.has(account_id))
        ? { revoked_at: current.revoked_at, paused_at: current.paused_at ?? null }
        : { revoked_at: now, paused_at: now };
    await tx.updateTable("addresses").set(changes).where("id", "=", id).execute();
  }
}

async function keepEntriesEnded(tx: Db, later: Standing, known: Set<string>): Promise<void> {
  for (const table of ["sessions", "links"] as const) {
    for (const { hash, account_id } of await tx
      .selectFrom(table)
      .select(["hash", "account_id"])
      .execute()) {
      if (!later.entries.has(hash) || !known.has(account_id ?? ""))
        await tx.deleteFrom(table).where("hash", "=", hash).execute();
    }
  }
}

async function keepContactsRemoved(tx: Db, later: Standing, known: Set<string>): Promise<void> {
  for (const contact of await tx.selectFrom("contacts").selectAll().execute()) {
    if (!known.has(contact.account_id) || later.contacts.has(contactKey(contact))) continue;
    await tx
      .deleteFrom("contacts")
      .where("account_id", "=", contact.account_id)
      .where("name_key", "=", contact.name_key)
      .execute();
  }
}

async function keepNamesAndBlocks(tx: Db, saved: Standing, later: Standing): Promise<void> {
  for (const account of later.accounts.values()) {
    if (!account.deleted_at) continue;
    await tx
      .insertInto("accounts")
      .values(account)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  for (const block of later.blocks) {
    if (!saved.accounts.has(block.account_id) || !saved.accounts.has(block.blocked_id)) continue;
    await tx
      .insertInto("blocks")
      .values(block)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

// The search index is still empty.
async function keepCardsTakenBack(tx: Db, later: Standing): Promise<void> {
  for (const { id, state } of later.takenBack) {
    const card = await tx.selectFrom("cards").selectAll().where("id", "=", id).executeTakeFirst();
    if (!card || card.state === state) continue;
    if (state === "discarded") await discard(tx, card);
    else await moveCard(tx, card, { state, awaits_index: 0, closed_at: Date.now() });
  }
}
