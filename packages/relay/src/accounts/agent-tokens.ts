import { Name, newId, newToken } from "@mcp-cards/mailbox-protocol";
import type { Updateable } from "kysely";
import * as z from "zod";
import { notFound, parse } from "../errors.js";
import type { Relay } from "../relay.js";
import { type Db, type Row, SEND_SETTINGS, type Tables } from "../storage/schema.js";
import { type ActivityEvent, record } from "./activity.js";
import { type Agent, type Caller, hashOf, type Person } from "./callers.js";
import { tooMany } from "./too-many.js";

const MAX_TOKENS = 200;

export interface MintedToken {
  id: string;
  /** Known only now. */
  token: string;
}

export async function insertAgentToken(
  tx: Db,
  person: Person,
  name: string,
  setting = "standard",
): Promise<MintedToken> {
  const minted = { id: newId("token"), token: newToken("agent") };
  await tx
    .insertInto("agent_tokens")
    .values({
      id: minted.id,
      account_id: person.accountId,
      hash: hashOf(minted.token),
      name: parse(Name, name, "name"),
      setting: parse(z.enum(SEND_SETTINGS), setting, "setting"),
      created_at: Date.now(),
    })
    .execute();
  await record(tx, person.accountId, "token_created", name.trim());
  return minted;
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
  const setting = parse(z.enum(SEND_SETTINGS), given, "setting");
  await change(relay, person, id, `setting_${setting}`, { setting });
}
