import { Name, nameKey, newId } from "@mcp-cards/mailbox-protocol";
import { parse, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { record } from "./activity.js";
import { insertAddress } from "./addresses.js";
import { insertAgentToken } from "./agent-tokens.js";
import { type Person, personOf } from "./callers.js";
import { insertLink } from "./links.js";
import { replacePassword } from "./sessions.js";

// What the operator does to accounts, which are found by name and not by id.

export interface Access {
  name: string;
  agentToken: string;
  signInUrl: string;
}

export interface AccountListing {
  name: string;
  createdAt: string;
  disabled: boolean;
  openCards: number;
}

export async function insertAccount(tx: Db, name: string): Promise<Person> {
  const account = { id: newId("acct"), name, name_key: nameKey(name), created_at: Date.now() };
  const created = await tx
    .insertInto("accounts")
    .values(account)
    .onConflict((conflict) => conflict.column("name_key").doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!created) {
    const message = `An account is already named ${JSON.stringify(name)}, or was until it was deleted.`;
    throw refusal("name_taken", message, "Choose another name.");
  }
  // The set-up link makes only the first account.
  await tx.deleteFrom("links").where("purpose", "=", "setup").execute();
  return personOf(created.id);
}

export async function addAccount(
  relay: Relay,
  given: string,
): Promise<Access & { address: string }> {
  const name = parse(Name, given, "name");
  return relay.store.write(async (tx) => {
    const person = await insertAccount(tx, name);
    const { agentToken, signInUrl } = await grantAccess(relay, tx, person);
    const { address } = await insertAddress(tx, person, "first address");
    return { name, agentToken, address, signInUrl };
  });
}

async function grantAccess(relay: Relay, tx: Db, person: Person): Promise<Omit<Access, "name">> {
  return {
    agentToken: (await insertAgentToken(tx, person, "from the command line")).token,
    signInUrl: await insertLink(relay, tx, "sign-in", person.accountId),
  };
}

export async function listAccounts({ store }: Relay): Promise<AccountListing[]> {
  const rows = await store.read((db) =>
    db
      .selectFrom("accounts")
      .selectAll()
      .where("deleted_at", "is", null)
      .orderBy("name_key")
      .execute(),
  );
  return rows.map((row) => ({
    name: row.name,
    createdAt: new Date(row.created_at).toISOString(),
    disabled: row.disabled_at !== null,
    openCards: row.open_cards,
  }));
}

async function named(db: Db, name: string): Promise<{ id: string; name: string }> {
  const account = await db
    .selectFrom("accounts")
    .select(["id", "name"])
    .where("name_key", "=", nameKey(name))
    .where("deleted_at", "is", null)
    .executeTakeFirst();
  if (account) return account;
  throw refusal("account_not_found", "No account has that name.", "See `relay account list`.");
}

/** A disabled account keeps its data, but its tokens, addresses and links are all refused. */
export function setDisabled({ store }: Relay, name: string, disabled: boolean): Promise<string> {
  return store.write(async (tx) => {
    const account = await named(tx, name);
    const disabled_at = disabled ? Date.now() : null;
    await tx.updateTable("accounts").set({ disabled_at }).where("id", "=", account.id).execute();
    return account.name;
  });
}

/** Ends every way into an account and grants new ones. Its cards and addresses stay. */
export function resetAccount(relay: Relay, name: string): Promise<Access> {
  return relay.store.write(async (tx) => {
    const account = await named(tx, name);
    await tx
      .updateTable("agent_tokens")
      .set({ revoked_at: Date.now() })
      .where("account_id", "=", account.id)
      .where("revoked_at", "is", null)
      .execute();
    await tx.deleteFrom("links").where("account_id", "=", account.id).execute();
    await replacePassword(tx, account.id, null);
    await record(tx, account.id, "account_reset");
    return { name: account.name, ...(await grantAccess(relay, tx, personOf(account.id))) };
  });
}

export async function countAccounts(db: Db): Promise<number> {
  const { count } = await db
    .selectFrom("accounts")
    .select(({ fn }) => fn.countAll().as("count"))
    .where("deleted_at", "is", null)
    .executeTakeFirstOrThrow();
  return Number(count);
}

export const hasAccounts = async (db: Db): Promise<boolean> => (await countAccounts(db)) > 0;

/** A link that creates the first account, while there is none. */
export const setupLink = (relay: Relay): Promise<string | undefined> =>
  relay.store.write(async (tx) =>
    (await hasAccounts(tx)) ? undefined : insertLink(relay, tx, "setup", null),
  );
