import { createHmac } from "node:crypto";
import { isSameSecret } from "@mcp-cards/core/http";
import { Name, nameKey } from "@mcp-cards/mailbox-protocol";
import { parse, refusal } from "../errors.js";
import { hasAllowance, useAllowance } from "../rate-limit.js";
import type { Relay } from "../relay.js";
import type { Db, LinkPurpose } from "../storage/schema.js";
import { insertAccount } from "./accounts.js";
import { record } from "./activity.js";
import { hashOf, type Person } from "./callers.js";
import { acceptInvitation } from "./invitations.js";
import { liveLink, spendLink } from "./links.js";
import type { Source } from "./networks.js";
import { feignCheck, hashPassword, isPassword } from "./passwords.js";
import { insertSession, replacePassword, type Session } from "./sessions.js";

// Each function that signs someone in returns the new session's secret.

const TRIES_PER_MINUTE = { nameFromIp: 5, name: 20, ip: 30 };

export interface Client extends Source {
  /** What the person sees in their record. */
  description: string;
  /** What the browser kept from its last sign-in: see `browserProof`. */
  proof: string | undefined;
}

/** Shows that a browser has been signed in under `name`. It grants only tries of its own. */
export const browserProof = ({ secret }: Relay, name: string): string =>
  createHmac("sha256", secret)
    .update(`browser:${nameKey(name)}`)
    .digest("base64url");

interface Credentials {
  name: string;
  password: string;
}

const wrongPassword = (): Error =>
  refusal("wrong_password", "The name or the password is wrong.", "Check them and try again.");

async function hasSignedInFrom(db: Db, key: string, client: Client): Promise<boolean> {
  const entry = await db
    .selectFrom("activity")
    .innerJoin("accounts", "accounts.id", "activity.account_id")
    .select("number")
    .where("name_key", "=", key)
    .where("event", "in", ["signed_in", "signed_in_by_link", "password_changed"])
    .where("detail", "=", client.description)
    .limit(1)
    .executeTakeFirst();
  return entry !== undefined;
}

/** Each group has its own tries, so that strangers who use up a name's do not lock its owner out. */
type Group = "own browser" | "own address" | "stranger";

async function groupOf(relay: Relay, name: string, client: Client): Promise<Group> {
  if (isSameSecret(client.proof ?? "", browserProof(relay, name))) return "own browser";
  if (client.isShared) return "stranger";
  const isKnown = await relay.store.read((db) => hasSignedInFrom(db, nameKey(name), client));
  return isKnown ? "own address" : "stranger";
}

/** A try is counted before it is checked, so that many at once gain nothing. */
async function checkPassword(
  relay: Relay,
  { name, password }: Credentials,
  client: Client,
  isSignedIn = false,
): Promise<{ id: string; password_hash: string | null }> {
  const { store } = relay;
  const key = nameKey(name);
  const who = hashOf(key);
  const group = isSignedIn ? "own browser" : await groupOf(relay, name, client);
  const ownKey = `password:${who}:${group}:${client.network ?? "shared"}`;
  const { account, isFlood } = await store.write(async (tx) => {
    // A refusal undoes all three, so one address cannot use up a name's tries.
    await useAllowance(tx, ownKey, TRIES_PER_MINUTE.nameFromIp);
    await useAllowance(tx, `password:${who}:${group}`, TRIES_PER_MINUTE.name);
    if (client.network && group !== "own browser")
      await useAllowance(tx, `password:${client.network}`, TRIES_PER_MINUTE.ip);
    return {
      // An address that everyone shares must never be refused.
      isFlood: client.isShared && !(await hasAllowance(tx, "password:shared", TRIES_PER_MINUTE.ip)),
      account: await tx
        .selectFrom("accounts")
        .select(["id", "password_hash"])
        .where("name_key", "=", key)
        .where("disabled_at", "is", null)
        .executeTakeFirst(),
    };
  });
  const check = isFlood && !account ? feignCheck() : isPassword(password, account?.password_hash);
  if ((await check) && account) {
    await store.write((tx) => tx.deleteFrom("rate_windows").where("key", "=", ownKey).execute());
    return account;
  }
  if (account)
    await store.write((tx) => record(tx, account.id, "sign_in_failed", client.description));
  throw wrongPassword();
}

export async function signIn(relay: Relay, given: Credentials, client: Client): Promise<string> {
  const { id, password_hash } = await checkPassword(relay, given, client);
  return relay.store.write(async (tx) => {
    // The password may have been changed while it was checked.
    await tx
      .selectFrom("accounts")
      .select("id")
      .where("id", "=", id)
      .where("password_hash", "=", password_hash)
      .executeTakeFirstOrThrow(wrongPassword);
    return insertSession(tx, id, client.description, "signed_in");
  });
}

/** For what a borrowed browser alone must not be able to do. */
export async function confirmPassword(
  relay: Relay,
  { name, person }: Session,
  password: string,
  client: Client,
): Promise<Person> {
  await checkPassword(relay, { name, password }, client, true);
  return person;
}

export async function changePassword(
  relay: Relay,
  { person: { accountId }, hash: sessionHash }: Session,
  password: string,
  client: Client,
): Promise<string> {
  const hash = await hashPassword(password);
  return relay.store.write(async (tx) => {
    // A reset while the password was hashed must not be undone.
    await tx
      .selectFrom("sessions")
      .select("hash")
      .where("hash", "=", sessionHash)
      .executeTakeFirstOrThrow(wrongPassword);
    await replacePassword(tx, accountId, hash);
    return insertSession(tx, accountId, client.description, "password_changed");
  });
}

/** Every link sets a password. All but a sign-in link also create the account, under `name`. */
export async function redeemLink(
  { store }: Relay,
  { purpose, code }: { purpose: LinkPurpose; code: string },
  given: Credentials & { contact?: string },
  client: Client,
): Promise<string> {
  // First, so that nobody without a link can make the relay hash.
  await store.read((db) => liveLink(db, purpose, code));
  const name = purpose === "sign-in" ? undefined : parse(Name, given.name, "name");
  const hash = await hashPassword(given.password);
  return store.write(async (tx) => {
    const link = await spendLink(tx, purpose, code);
    const accountId = name ? (await insertAccount(tx, name)).accountId : String(link.account_id);
    if (name && purpose === "invitation")
      await acceptInvitation(tx, link, { accountId, name }, given.contact);
    await replacePassword(tx, accountId, hash);
    return insertSession(tx, accountId, client.description, "signed_in_by_link");
  });
}
