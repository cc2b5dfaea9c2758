import { createHmac } from "node:crypto";
import { isSameSecret } from "@mcp-cards/core/http";
import { nameKey } from "@mcp-cards/mailbox-protocol";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Locks } from "../storage/store.js";
import { type ActivityEvent, record } from "./activity.js";
import { hashOf, type Person } from "./callers.js";
import type { Source } from "./networks.js";
import { hashPassword, isPassword, simulateCheck } from "./passwords.js";
import { hasAllowance, useAllowance } from "./rate-limit.js";
import { accountRows, activityRows, rateRows, sessionRows } from "./repository.js";
import { insertSession, replacePassword, type Session } from "./sessions.js";

// Each function that signs someone in returns the new session's secret.

const TRIES_PER_MINUTE = { nameFromIp: 5, name: 20, ip: 30 };

const SIGN_INS: ActivityEvent[] = ["signed_in", "signed_in_by_link", "password_changed"];
const TRIES: Locks = { names: ["password tries"] };

export interface Client extends Source {
  /** How the activity log describes this browser. */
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

/** Each group has its own tries, so that strangers who use up a name's do not lock its owner out. */
type Group = "own browser" | "own address" | "stranger";

async function groupOf(relay: Relay, name: string, client: Client): Promise<Group> {
  if (isSameSecret(client.proof ?? "", browserProof(relay, name))) return "own browser";
  if (client.isShared) return "stranger";
  const isKnown = await relay.store.read((db) =>
    activityRows.has(db, name, SIGN_INS, client.description),
  );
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
  const who = hashOf(nameKey(name));
  const group = isSignedIn ? "own browser" : await groupOf(relay, name, client);
  const ownKey = `password:${who}:${group}:${client.network ?? "shared"}`;
  const { account, isFlood } = await store.write(TRIES, async (tx) => {
    // A refusal undoes all three, so one address cannot use up a name's tries.
    await useAllowance(tx, ownKey, TRIES_PER_MINUTE.nameFromIp);
    await useAllowance(tx, `password:${who}:${group}`, TRIES_PER_MINUTE.name);
    if (client.network && group !== "own browser")
      await useAllowance(tx, `password:${client.network}`, TRIES_PER_MINUTE.ip);
    const named = await accountRows.byName(tx, name);
    return {
      // An address that everyone shares must never be refused.
      isFlood: client.isShared && !(await hasAllowance(tx, "password:shared", TRIES_PER_MINUTE.ip)),
      account: named?.disabled_at === null ? named : undefined,
    };
  });
  const check =
    isFlood && !account ? simulateCheck() : isPassword(password, account?.password_hash);
  if ((await check) && account) {
    await store.write(TRIES, (tx) => rateRows.delete(tx, ownKey));
    return account;
  }
  if (account)
    await store.write({ accounts: [account.id] }, (tx) =>
      record(tx, account.id, "sign_in_failed", client.description),
    );
  throw refusal("wrong_password");
}

export async function signIn(relay: Relay, given: Credentials, client: Client): Promise<string> {
  const { id, password_hash } = await checkPassword(relay, given, client);
  return relay.store.write({ accounts: [id] }, async (tx) => {
    // The password may have been changed while it was checked.
    if ((await accountRows.byId(tx, id))?.password_hash !== password_hash)
      throw refusal("wrong_password");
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
  return relay.store.write({ accounts: [accountId] }, async (tx) => {
    // A reset while the password was hashed must not be undone.
    if (!(await sessionRows.live(tx, sessionHash))) throw refusal("wrong_password");
    await replacePassword(tx, accountId, hash, sessionHash);
    return insertSession(tx, accountId, client.description, "password_changed");
  });
}
