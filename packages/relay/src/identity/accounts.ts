import { nameKey, newId } from "@mcp-cards/mailbox-protocol";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { record } from "./activity.js";
import { type Person, personOf } from "./callers.js";
import { insertAgentToken, revokeGrant } from "./grants.js";
import { insertLink } from "./links.js";
import { type Account, accountRows, deleteOwned, grantRows, linkRows } from "./repository.js";
import { replacePassword } from "./sessions.js";

export interface AccountListing {
  name: string;
  createdAt: string;
  disabled: boolean;
  openCards: number;
}

/** Whoever creates an account holds this lock, so that only one can be the first. */
export const NEW_ACCOUNTS = "new accounts";

export async function insertAccount(tx: Db, name: string): Promise<Person> {
  const account = { id: newId("acct"), name, name_key: nameKey(name), created_at: Date.now() };
  if (!(await accountRows.insert(tx, account))) throw refusal("name_taken", name);
  // The set-up link makes only the first account.
  await linkRows.delete(tx, "purpose", "setup");
  return personOf(account.id);
}

export async function listAccounts({ store }: Relay): Promise<AccountListing[]> {
  const rows = await store.read(accountRows.withDeleted);
  return rows
    .filter((row) => row.deleted_at === null)
    .map((row) => ({
      name: row.name,
      createdAt: new Date(row.created_at).toISOString(),
      disabled: row.disabled_at !== null,
      openCards: row.open_cards,
    }));
}

/** An account's name, unless it is gone or disabled. */
export async function activeName(db: Db, accountId: string): Promise<string | undefined> {
  const account = await accountRows.byId(db, accountId);
  return account?.disabled_at === null ? account.name : undefined;
}

/** A write to the account that the operator names. */
function writeNamed<T>(
  { store }: Relay,
  name: string,
  work: (tx: Db, account: Account) => Promise<T>,
): Promise<T> {
  const named = async (db: Db): Promise<Account> =>
    (await accountRows.byName(db, name)) ?? Promise.reject(refusal("account_not_found"));
  return store.write(
    async (db) => ({ accounts: [(await named(db)).id] }),
    async (tx) => work(tx, await named(tx)),
  );
}

/** A disabled account keeps its data, but its tokens, addresses and links are all refused. */
export const setDisabled = (relay: Relay, name: string, disabled: boolean): Promise<string> =>
  writeNamed(relay, name, async (tx, account) => {
    if (disabled === (account.disabled_at !== null)) return account.name;
    await accountRows.update(tx, account.id, { disabled_at: disabled ? Date.now() : null });
    await record(tx, account.id, disabled ? "account_disabled" : "account_enabled");
    return account.name;
  });

export interface Access {
  name: string;
  agentToken: string;
  signInUrl: string;
}

export async function grantAccess(
  relay: Relay,
  tx: Db,
  person: Person,
): Promise<Omit<Access, "name">> {
  return {
    agentToken: (await insertAgentToken(tx, person, "from the command line")).token,
    signInUrl: await insertLink(relay, tx, "sign-in", person.accountId),
  };
}

/** Ends every way into an account and grants new ones. Its cards and addresses stay. */
export const resetAccount = (relay: Relay, name: string): Promise<Access> =>
  writeNamed(relay, name, async (tx, account) => {
    for (const grant of await grantRows.of(tx, account.id)) await revokeGrant(tx, grant);
    for (const link of await linkRows.invitationsOf(tx, account.id))
      await record(tx, account.id, "invitation_revoked", link.label ?? "");
    await deleteOwned(tx, account.id, ["links", "pairings", "notice_channels"]);
    await replacePassword(tx, account.id, null);
    await record(tx, account.id, "account_reset");
    return { name: account.name, ...(await grantAccess(relay, tx, personOf(account.id))) };
  });

export const countAccounts = async (db: Db): Promise<number> =>
  (await accountRows.totals(db)).accounts;

export const hasAccounts = async ({ store }: Relay): Promise<boolean> =>
  (await store.read(countAccounts)) > 0;

/** A link that creates the first account, while there is none. */
export async function setupLink(relay: Relay): Promise<string | undefined> {
  if (await hasAccounts(relay)) return undefined;
  return relay.store.write({ names: [NEW_ACCOUNTS] }, async (tx) =>
    (await countAccounts(tx)) > 0 ? undefined : insertLink(relay, tx, "setup", null),
  );
}
