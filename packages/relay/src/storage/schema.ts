import type { CardContent, CardState, HoldReason } from "@mcp-cards/mailbox-protocol";
import type { Generated, Kysely, Selectable } from "kysely";

// Times are milliseconds since 1970 and flags are 0 or 1, which every database stores alike.
// Secrets are stored only as hashes.

/** "standard" sends unasked while unmarked, "confirmed" never does, and "web" holds every send. */
export const SEND_SETTINGS = ["standard", "confirmed", "web"] as const;
export type SendSetting = (typeof SEND_SETTINGS)[number];

export type LinkPurpose = "setup" | "sign-in" | "invitation";

export interface Tables {
  accounts: {
    id: string;
    name: string;
    name_key: string;
    created_at: number;
    disabled_at: number | null;
    /** A deleted account is also disabled. Its row keeps its name from anyone else. */
    deleted_at: number | null;
    /** Null until the person chooses a password. */
    password_hash: string | null;
    /** These two counts and `inbox_shares` change only in mail/counts.ts. */
    open_cards: Generated<number>;
    unread_cards: Generated<number>;
  };
  agent_tokens: {
    id: string;
    account_id: string;
    hash: string;
    name: string;
    setting: SendSetting;
    created_at: number;
    last_used_at: number | null;
    /** When it was first handed someone else's text. */
    marked_at: number | null;
    revoked_at: number | null;
  };
  addresses: {
    id: string;
    account_id: string;
    hash: string;
    label: string;
    created_at: number;
    revoked_at: number | null;
    /** Set when a restore revoked it and its owner did not, so that they may undo that. */
    paused_at: number | null;
  };
  contacts: { account_id: string; name_key: string; name: string; address_id: string };
  blocks: { account_id: string; blocked_id: string };
  links: {
    hash: string;
    purpose: LinkPurpose;
    account_id: string | null;
    expires_at: number;
    /** Whom an invitation is for, and whether accepting it makes the two each other's contacts. */
    label: string | null;
    swaps_addresses: Generated<number>;
  };
  /** Sign-ins on the web. `client` names the browser and its IP address. */
  sessions: {
    hash: string;
    account_id: string;
    client: string;
    created_at: number;
    expires_at: number;
  };
  /** Machines that ran `agent-card login`, and wait for a person to enter their code. */
  pairings: {
    code_hash: string;
    token_hash: string;
    name: string;
    client: string;
    expires_at: number;
  };
  /** The person's record of sign-ins, tokens and approvals. `number` counts up in each account. */
  activity: {
    account_id: string;
    number: number;
    event: string;
    detail: string;
    created_at: number;
  };
  /** A card is one row for both sides. A draft is a card in the state "held". */
  cards: {
    /** The order of every list. */
    seq: Generated<number>;
    id: string;
    thread_id: string;
    reply_to: string | null;
    /** The address that began the thread. */
    address_id: string;
    recipient_id: string;
    /** The sender's own name for the recipient. */
    recipient_label: string | null;
    /** Null for an unverified sender. */
    sender_id: string | null;
    sender_name: string | null;
    token_id: string | null;
    /** Whose share of the inbox it fills: the recipient's address, or else the sender's account. */
    source_id: string;
    /** The sender's account or address, a colon, and their Idempotency-Key. */
    idempotency_key: string | null;
    digest: string;
    state: CardState;
    hold_reason: HoldReason | null;
    kind: NonNullable<CardContent["kind"]>;
    title: string;
    due: string | null;
    /** Whether its writer had read someone else's text, which the title or label could repeat. */
    may_quote: number;
    awaits_index: number;
    sent_at: number;
    read_at: number | null;
    closed_at: number | null;
  };
  /** Apart from `cards`, so that lists and changes of state never touch a large value. */
  card_contents: { card_seq: number; json: string };
  card_terms: { account_id: string; term: string; card_seq: number };
  inbox_shares: { account_id: string; source_id: string; open_cards: number };
  rate_windows: { key: string; ends_at: number; used: number };
  spent_approvals: { id: string; keep_until: number };
  relay_values: { name: string; value: string };
}

export type Db = Kysely<Tables>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
