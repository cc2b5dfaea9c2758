import { Name, newId, newToken } from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import { parse, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import { type Db, SEND_SETTINGS, type SendSetting } from "../storage/schema.js";
import { type ActivityEvent, record } from "./activity.js";
import { type Agent, type Caller, hashOf, lockOf, type Person, personOf } from "./callers.js";
import { type Grant, grantRows } from "./repository.js";
import { requireSignedIn } from "./sessions.js";

// A grant is what an agent may do in an account: its send setting and its mark. It is the same
// however it was made, and everything past `authenticate` knows only the grant.

const MAX_GRANTS = 200;

export interface MintedToken {
  id: string;
  /** Available only at creation, since only its hash is stored. */
  token: string;
}

export const parseSendSetting = (given: string): SendSetting =>
  parse(z.enum(SEND_SETTINGS), given, "setting");

export async function insertGrant(
  tx: Db,
  { accountId }: Person,
  grant: Pick<Grant, "hash" | "name" | "setting" | "origin">,
): Promise<string> {
  const id = newId("token");
  await grantRows.insert(tx, { ...grant, id, account_id: accountId, created_at: Date.now() });
  return id;
}

export async function insertAgentToken(
  tx: Db,
  person: Person,
  givenName: string,
  givenSetting = "standard",
): Promise<MintedToken> {
  const token = newToken("agent");
  const name = parse(Name, givenName, "name");
  const setting = parseSendSetting(givenSetting);
  const id = await insertGrant(tx, person, { hash: hashOf(token), name, setting, origin: "token" });
  await record(tx, person.accountId, "token_created", name);
  return { id, token };
}

export async function requireRoomForGrant(tx: Db, { accountId }: Person): Promise<void> {
  const live = (await grantRows.of(tx, accountId)).filter(({ revoked_at }) => revoked_at === null);
  if (live.length >= MAX_GRANTS) throw refusal("too_many_tokens", MAX_GRANTS);
}

export const mintAgentToken = (
  relay: Relay,
  person: Person,
  name: string,
  setting?: string,
): Promise<MintedToken> =>
  relay.store.write(lockOf(person), async (tx) => {
    await requireSignedIn(tx, person);
    await requireRoomForGrant(tx, person);
    return insertAgentToken(tx, person, name, setting);
  });

export const listAgentTokens = ({ store }: Relay, { accountId }: Person): Promise<Grant[]> =>
  store.read((db) => grantRows.of(db, accountId));

async function grantOf(tx: Db, { accountId }: Caller, id: string): Promise<Grant> {
  const grant = await grantRows.by(tx, "id", id);
  if (grant?.account_id !== accountId) throw refusal("not_found");
  return grant;
}

export async function revokeGrant(
  tx: Db,
  { id, account_id, name, revoked_at }: Grant,
  event: ActivityEvent = "token_revoked",
): Promise<void> {
  if (revoked_at !== null) return;
  await grantRows.update(tx, id, { revoked_at: Date.now() });
  await record(tx, account_id, event, name);
}

export const revokeAgentToken = ({ store }: Relay, person: Person, id: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => revokeGrant(tx, await grantOf(tx, person, id)));

/** The one change that an agent may make to a grant: giving up its own. */
export const revokeOwnToken = (relay: Relay, agent: Agent): Promise<void> =>
  revokeAgentToken(relay, personOf(agent.accountId), agent.grantId);

function change(
  { store }: Relay,
  person: Person,
  id: string,
  event: ActivityEvent,
  values: Partial<Grant>,
): Promise<void> {
  return store.write(lockOf(person), async (tx) => {
    const { name, revoked_at } = await grantOf(tx, person, id);
    if (revoked_at !== null) throw refusal("token_revoked");
    await grantRows.update(tx, id, values);
    await record(tx, person.accountId, event, name);
  });
}

export const clearMark = (relay: Relay, person: Person, id: string): Promise<void> =>
  change(relay, person, id, "mark_cleared", { marked_at: null });

export async function setSendSetting(
  relay: Relay,
  person: Person,
  id: string,
  given: string,
): Promise<void> {
  const setting = parseSendSetting(given);
  await change(relay, person, id, `setting_${setting}`, { setting });
}
