import type { Tables } from "../storage/schema.js";
import { NOTICE_FATES } from "./notices.js";
import { OAUTH_FATES } from "./oauth.js";
import { PEER_FATES } from "./peers.js";

/**
 * - "saved": in the backup.
 * - "emptied": not in the backup, and empty after a restore.
 * - "local": about this installation, so not in the backup, and kept through a restore.
 */
export type Fate = "saved" | "emptied" | "local";

/** The type makes every table choose. A table comes after those that it refers to. */
const FATES = {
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
  ...PEER_FATES,
  ...NOTICE_FATES,
  ...OAUTH_FATES,
  // Rebuilt from the cards.
  card_terms: "emptied",
  outbox: "emptied",
  pairings: "emptied",
  form_results: "emptied",
  // Instances that run through a restore hold the secret, and what it signed stays spent.
  relay_values: "local",
  spent_approvals: "local",
  rate_windows: "local",
} as const satisfies Record<keyof Tables, Fate>;

export type SavedTable = {
  [Table in keyof Tables]: (typeof FATES)[Table] extends "saved" ? Table : never;
}[keyof Tables];

/** What tables were called in release 0.1.0, whose databases and backups have them so. */
const FORMER_NAMES: Partial<Record<keyof Tables, string>> = {
  grants: "agent_tokens",
  envelopes: "cards",
};

export const ALL_TABLES = Object.keys(FATES) as (keyof Tables)[];

/** Those of the tables `present` that have this fate, in order. */
export const tablesThatAre = (fate: Fate, present: string[]): string[] =>
  ALL_TABLES.filter((table) => FATES[table] === fate).flatMap((table) =>
    present.filter((name) => name === table || name === FORMER_NAMES[table]),
  );

export const cardsAmong = (counts: Record<string, number>): number =>
  counts.envelopes ?? counts.cards ?? 0;
