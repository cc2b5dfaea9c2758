import type { Tables } from "../storage/schema.js";

/**
 * - "saved": in the backup.
 * - "emptied": not in the backup, and empty after a restore.
 * - "local": about this installation, so not in the backup, and kept through a restore.
 */
type Fate = "saved" | "emptied" | "local";

/** The type makes every table choose. A table comes after those that it refers to. */
const FATES: Record<keyof Tables, Fate> = {
  accounts: "saved",
  agent_tokens: "saved",
  addresses: "saved",
  contacts: "saved",
  blocks: "saved",
  cards: "saved",
  card_contents: "saved",
  inbox_shares: "saved",
  activity: "saved",
  links: "saved",
  sessions: "saved",
  // Rebuilt from the cards.
  card_terms: "emptied",
  pairings: "emptied",
  // Instances that run through a restore hold the secret, and what it signed stays spent.
  relay_values: "local",
  spent_approvals: "local",
  rate_windows: "local",
};

export const ALL_TABLES = Object.keys(FATES) as (keyof Tables)[];

/** Those of the tables `present` that have this fate, in order. */
export const tablesThatAre = (fate: Fate, present: string[]): (keyof Tables)[] =>
  ALL_TABLES.filter((table) => FATES[table] === fate && present.includes(table));
