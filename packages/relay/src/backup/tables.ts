import type { Tables } from "../storage/schema.js";
import { NOTICE_POLICIES } from "./notices.js";
import { OAUTH_POLICIES } from "./oauth.js";
import { PEER_POLICIES } from "./peers.js";

/**
 * - "saved": in the backup.
 * - "emptied": not in the backup, and empty after a restore.
 * - "local": about this installation, so not in the backup, and kept through a restore.
 */
export type BackupPolicy = "saved" | "emptied" | "local";

/** The type requires a policy for every table. A table comes after those that it refers to. */
const POLICIES = {
  accounts: "saved",
  grants: "saved",
  addresses: "saved",
  address_holders: "saved",
  contacts: "saved",
  blocks: "saved",
  envelopes: "saved",
  deliveries: "saved",
  card_contents: "saved",
  inbox_shares: "saved",
  activity: "saved",
  links: "saved",
  sessions: "saved",
  ...PEER_POLICIES,
  ...NOTICE_POLICIES,
  ...OAUTH_POLICIES,
  // Rebuilt from the cards.
  card_terms: "emptied",
  outbox: "emptied",
  pairings: "emptied",
  form_results: "emptied",
  // Instances that run through a restore hold the secret, and what it signed stays spent.
  relay_values: "local",
  spent_approvals: "local",
  rate_windows: "local",
} as const satisfies Record<keyof Tables, BackupPolicy>;

export type SavedTable = {
  [Table in keyof Tables]: (typeof POLICIES)[Table] extends "saved" ? Table : never;
}[keyof Tables];

/** What tables were called in release 0.1.0, whose databases and backups have them so. */
const FORMER_NAMES: Partial<Record<keyof Tables, string>> = {
  grants: "agent_tokens",
  envelopes: "cards",
};

export const ALL_TABLES = Object.keys(POLICIES) as (keyof Tables)[];

/** Those of the tables `present` that have this policy, in order. */
export const tablesThatAre = (policy: BackupPolicy, present: string[]): string[] =>
  ALL_TABLES.filter((table) => POLICIES[table] === policy).flatMap((table) =>
    present.filter((name) => name === table || name === FORMER_NAMES[table]),
  );

export const cardsAmong = (counts: Record<string, number>): number =>
  counts.envelopes ?? counts.cards ?? 0;
