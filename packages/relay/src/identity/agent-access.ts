import { createHmac } from "node:crypto";
import type { Approvals } from "@mcp-cards/core";
import { tokenKind } from "@mcp-cards/mailbox-protocol";
import { ApiError } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { record } from "./activity.js";
import { type Agent, type Caller, hashOf, lockOf } from "./callers.js";
import { approvalRows, grantRows, type LiveGrant } from "./repository.js";

const LAST_USE_PRECISION_MS = 60_000;

/** The grant as it is now. One that is unknown, revoked or of a disabled account is refused. */
export async function liveGrant(db: Db, by: "id" | "hash", value: string): Promise<LiveGrant> {
  const grant = await grantRows.live[by](db, { value });
  if (!grant) throw new ApiError("token_refused");
  return grant;
}

export async function authenticate(relay: Relay, secret: string | undefined): Promise<Agent> {
  if (secret === undefined) throw new ApiError("token_missing");
  if (tokenKind(secret) === "address") throw new ApiError("token_is_address");
  return agentOf(relay, await relay.store.read((db) => liveGrant(db, "hash", hashOf(secret))));
}

/** The caller who has just presented a valid credential for `grant`. */
export function agentOf({ store }: Relay, grant: LiveGrant): Agent {
  const agent: Agent = { kind: "agent", accountId: grant.account_id, grantId: grant.id };
  const now = Date.now();
  // Not waited for: a held lock or a full disk must not keep people from what needs no write.
  if (now - (grant.last_used_at ?? 0) > LAST_USE_PRECISION_MS)
    store
      .write(lockOf(agent), (tx) => grantRows.update(tx, grant.id, { last_used_at: now }))
      .catch(() => {});
  return agent;
}

/** Other people's text reaches a caller only through here: an agent's mark is committed first. */
export async function markAndReturn<T>(
  { store }: Relay,
  caller: Caller,
  outsideText: T,
): Promise<T> {
  if (caller.kind === "person") return outsideText;
  // Read afresh, since the person may have cleared the mark while this request waited.
  const current = (db: Db): Promise<LiveGrant> => liveGrant(db, "id", caller.grantId);
  if ((await store.read(current)).marked_at !== null) return outsideText;
  await store.write(lockOf(caller), async (tx) => {
    const { id, name, marked_at } = await current(tx);
    if (marked_at !== null) return;
    await grantRows.update(tx, id, { marked_at: Date.now() });
    await record(tx, caller.accountId, "token_marked", name);
  });
  return outsideText;
}

/** Confirmations at /mcp: valid on every instance, for this grant alone, and once. */
export function approvalsOf({ store, secret }: Relay, agent: Agent): Approvals {
  return {
    key: createHmac("sha256", secret).update(`approvals:${agent.grantId}`).digest(),
    spend: (id, keepUntil) =>
      store.write(lockOf(agent), (tx) => approvalRows.spend(tx, id, keepUntil)),
  };
}
