import { type Connection, connectionRows } from "../oauth/repository.js";
import type { Db } from "../storage/schema.js";
import type { OAuthTables } from "../storage/tables/oauth.js";
import { tableRows } from "./repository.js";
import type { Step } from "./revocations.js";
import type { BackupPolicy } from "./tables.js";

export const OAUTH_POLICIES = {
  oauth_clients: "saved",
  oauth_connections: "saved",
  // A host answers the 401 by refreshing.
  oauth_access_tokens: "emptied",
  oauth_codes: "emptied",
} as const satisfies Record<keyof OAuthTables, BackupPolicy>;

/** Each connection, by its grant. */
export type OAuthSnapshot = Map<string, Connection>;

export const oauthSnapshotOf = async (db: Db): Promise<OAuthSnapshot> =>
  new Map((await tableRows.all(db, "oauth_connections")).map((row) => [row.grant_id, row]));

export const OAUTH_STEPS = {
  // A client alone lets nobody in.
  oauth_clients: null,
  async oauth_connections(tx, { saved, later, known }) {
    for (const { grant_id, account_id, rotated_at } of saved.oauth.values()) {
      const current = known.has(account_id) ? later.oauth.get(grant_id) : undefined;
      if (!current) await connectionRows.delete(tx, grant_id);
      // A refresh is not in the account's activity, so `later` may be an older copy unnoticed.
      else if (current.rotated_at >= rotated_at) await connectionRows.update(tx, grant_id, current);
    }
  },
} satisfies Record<string, Step>;
