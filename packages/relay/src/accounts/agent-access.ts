import { createHmac } from "node:crypto";
import type { Approvals } from "@mcp-cards/core";
import { tokenKind } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import type { Relay } from "../relay.js";
import { preparedLookup } from "../storage/prepared.js";
import type { Db, Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { type Agent, type Caller, hashOf } from "./callers.js";

const LAST_USE_PRECISION_MS = 60_000;

export interface LiveToken
  extends Pick<
    Row<"agent_tokens">,
    "id" | "account_id" | "name" | "setting" | "marked_at" | "last_used_at"
  > {
  account_name: string;
}

const tokensBy = (
  column: "id" | "hash",
): ((db: Db, wanted: { value: string }) => Promise<LiveToken | undefined>) =>
  preparedLookup((db, { value }) =>
    db
      .selectFrom("agent_tokens as token")
      .innerJoin("accounts", "accounts.id", "token.account_id")
      .select(["token.id", "token.name", "account_id", "setting", "marked_at", "last_used_at"])
      .select("accounts.name as account_name")
      .where(`token.${column}`, "=", value)
      .where("revoked_at", "is", null)
      .where("disabled_at", "is", null),
  );
const liveTokens = { id: tokensBy("id"), hash: tokensBy("hash") };

/** The token as it is now. One that is unknown, revoked or of a disabled account is refused. */
export async function liveToken(db: Db, by: "id" | "hash", value: string): Promise<LiveToken> {
  const token = await liveTokens[by](db, { value });
  if (!token) throw new ApiError("token_refused");
  return token;
}

export async function authenticate({ store }: Relay, secret: string | undefined): Promise<Agent> {
  if (secret === undefined) throw new ApiError("token_missing");
  if (tokenKind(secret) === "address") throw new ApiError("token_is_address");
  const token = await store.read((db) => liveToken(db, "hash", hashOf(secret)));
  const now = Date.now();
  if (now - (token.last_used_at ?? 0) > LAST_USE_PRECISION_MS) {
    const recordUse = (tx: Db): Promise<unknown> =>
      tx
        .updateTable("agent_tokens")
        .set({ last_used_at: now })
        .where("id", "=", token.id)
        .execute();
    // A full disk must not lock people out of what needs no write.
    await store.write(recordUse).catch(() => {});
  }
  return { kind: "agent", accountId: token.account_id, tokenId: token.id };
}

/** Other people's text reaches a caller only through here: an agent's mark is committed first. */
export async function handOver<T>({ store }: Relay, caller: Caller, outsideText: T): Promise<T> {
  if (caller.kind === "person") return outsideText;
  // Read afresh, since the person may have cleared the mark while this request waited.
  const { id, marked_at } = await store.read((db) => liveToken(db, "id", caller.tokenId));
  if (marked_at === null) {
    await store.write(async (tx) => {
      const marked = await tx
        .updateTable("agent_tokens")
        .set({ marked_at: Date.now() })
        .where("id", "=", id)
        .where("marked_at", "is", null)
        .returning("name")
        .executeTakeFirst();
      if (marked) await record(tx, caller.accountId, "token_marked", marked.name);
    });
  }
  return outsideText;
}

/** Confirmations at /mcp: valid on every instance, for this token alone, and once. */
export function approvalsOf({ store, secret }: Relay, { tokenId }: Agent): Approvals {
  return {
    key: createHmac("sha256", secret).update(`approvals:${tokenId}`).digest(),
    async spend(id, keepUntil) {
      const spent = await store.write((tx) =>
        tx
          .insertInto("spent_approvals")
          .values({ id, keep_until: keepUntil })
          .onConflict((conflict) => conflict.column("id").doNothing())
          .returning("id")
          .executeTakeFirst(),
      );
      return spent !== undefined;
    },
  };
}
