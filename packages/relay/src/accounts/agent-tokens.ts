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
import { hashOf, type Person } from "./callers.js";

export interface MintedToken {
  id: string;
  /** Known only now. */
  token: string;
}

export async function insertAgentToken(tx: Db, person: Person, name: string): Promise<MintedToken> {
  const minted = { id: newId("token"), token: newToken("agent") };
  await tx
    .insertInto("agent_tokens")
    .values({
      id: minted.id,
      account_id: person.accountId,
      hash: hashOf(minted.token),
      name: parse(Name, name, "name"),
      setting: "standard",
      created_at: Date.now(),
    })
    .execute();
  return minted;
}

export const mintAgentToken = (relay: Relay, person: Person, name: string): Promise<MintedToken> =>
  relay.store.write((tx) => insertAgentToken(tx, person, name));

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

async function change(
  { store }: Relay,
  { accountId }: Person,
  id: string,
  changes: Updateable<Tables["agent_tokens"]>,
): Promise<void> {
  const { numUpdatedRows } = await store.write((tx) =>
    tx
      .updateTable("agent_tokens")
      .set(changes)
      .where("id", "=", id)
      .where("account_id", "=", accountId)
      .executeTakeFirstOrThrow(),
  );
  if (numUpdatedRows === 0n) throw notFound("agent token");
}

export const revokeAgentToken = (relay: Relay, person: Person, id: string): Promise<void> =>
  change(relay, person, id, { revoked_at: Date.now() });

export const clearMark = (relay: Relay, person: Person, id: string): Promise<void> =>
  change(relay, person, id, { marked_at: null });

export const setSendSetting = async (
  relay: Relay,
  person: Person,
  id: string,
  setting: SendSetting,
): Promise<void> =>
  change(relay, person, id, { setting: parse(z.enum(SEND_SETTINGS), setting, "setting") });
