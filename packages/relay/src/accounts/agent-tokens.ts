import { Name, newId, newToken } from "@mcp-cards/mailbox-protocol";
import type { Updateable } from "kysely";
import * as z from "zod";
import { notFound, parse } from "../errors.js";
import type { Relay } from "../relay.js";
import {
  type Db,
  type Row,
  SEND_SETTINGS,
  type SendSetting,
  type Tables,
} from "../storage/schema.js";
import { type ActivityEvent, record } from "./activity.js";
import { type Agent, type Caller, hashOf, type Person } from "./callers.js";
import { tooMany } from "./too-many.js";

const MAX_TOKENS = 200;

export interface MintedToken {
  id: string;
  /** Known only now. */
  token: string;
}

export const parseSendSetting = (given: string): SendSetting =>
  parse(z.enum(SEND_SETTINGS), given, "setting");

/** Stores a token by its hash, and gives its id. */
export async function insertTokenHash(
  tx: Db,
  { accountId }: Person,
  token: Pick<Row<"agent_tokens">, "hash" | "name" | "setting">,
): Promise<string> {
  const id = newId("token");
  await tx
    .insertInto("agent_tokens")
    .values({ ...token, id, account_id: accountId, created_at: Date.now() })
    .execute();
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
  const id = await insertTokenHash(tx, person, { hash: hashOf(token), name, setting });
  await record(tx, person.accountId, "token_created", name);
  return { id, token };
}

export async function requireRoomForToken(tx: Db, { accountId }: Person): Promise<void> {
  const live = await tx
    .selectFrom("agent_tokens")
    .select("id")
    .where("account_id", "=", accountId)
    .where("revoked_at", "is", null)
    .execute();
  if (live.length >= MAX_TOKENS) throw tooMany(MAX_TOKENS, "agent tokens");
}

export const mintAgentToken = (
  relay: Relay,
  person: Person,
  name: string,
  setting?: string,
): Promise<MintedToken> =>
  relay.store.write(async (tx) => {
    await requireRoomForToken(tx, person);
    return insertAgentToken(tx, person, name, setting);
  });

export function listAgentTokens(
  { store }: Relay,
  { accountId }: Person,
): Promise<Omit<Row<"agent_tokens">, "hash" | "account_id">[]> {
  return store.read((db) =>
    db
      .selectFrom("agent_tokens")
      .select(["id", "name", "setting", "created_at", "last_used_at", "marked_at", "revoked_at"])
      .where("account_id", "=", accountId)
      .orderBy("created_at", "desc")
      .execute(),
  );
}

function change(
  { store }: Relay,
  { accountId }: Caller,
  id: string,
  event: ActivityEvent,
  changes: Updateable<Tables["agent_tokens"]>,
): Promise<void> {
  return store.write(async (tx) => {
    const { name } = await tx
      .updateTable("agent_tokens")
      .set(changes)
      .where("id", "=", id)
      .where("account_id", "=", accountId)
      .returning("name")
      .executeTakeFirstOrThrow(() => notFound("agent token"));
    await record(tx, accountId, event, name);
  });
}

export const revokeAgentToken = (relay: Relay, person: Person, id: string): Promise<void> =>
  change(relay, person, id, "token_revoked", { revoked_at: Date.now() });

/** The one change that an agent may make to a token: giving up its own. */
export const revokeOwnToken = (relay: Relay, agent: Agent): Promise<void> =>
  change(relay, agent, agent.tokenId, "token_revoked", { revoked_at: Date.now() });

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
