import type {
  CardContent,
  CardState,
  Delivery,
  DeliveryReason,
  HoldReason,
} from "@mcp-cards/mailbox-protocol";
import type { Generated, Kysely, Selectable } from "kysely";
import type { NoticeJob, NoticeTables } from "./tables/notices.js";
import type { OAuthTables } from "./tables/oauth.js";
import type { PeerJob, PeerTables } from "./tables/peers.js";

// Times are milliseconds since 1970 and flags are 0 or 1, which every database stores alike.
// This relay's secrets are stored only as hashes. An address on another is kept whole, to be used.

/** "standard" sends unasked while unmarked, "confirmed" never does, and "web" holds every send. */
export const SEND_SETTINGS = ["standard", "confirmed", "web"] as const;
export type SendSetting = (typeof SEND_SETTINGS)[number];

export const GRANT_ORIGINS = ["token", "pairing", "oauth"] as const;

export type JobKind = "index" | "wake" | "retention" | "sweep" | PeerJob | NoticeJob;

export type LinkPurpose = "setup" | "sign-in" | "invitation";

export interface Tables extends PeerTables, NoticeTables, OAuthTables {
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
    /** These two counts and `inbox_shares` change only in mail/storing.ts. */
    open_cards: Generated<number>;
    unread_cards: Generated<number>;
  };
  grants: {
    id: string;
    account_id: string;
    origin: (typeof GRANT_ORIGINS)[number];
    /** The hash of the grant's agent token. */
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
    /** Set when a restore or an import revoked it, so that its owner may undo that. */
    paused_at: number | null;
  };
  /** The accounts that are known to have an address, having saved it or sent to it. */
  address_holders: { address_id: string; account_id: string };
  contacts: {
    account_id: string;
    name_key: string;
    name: string;
    address_id: string;
    /** For an imported contact, the account that must own the address. */
    owner_name: string | null;
    /** The whole address, if it is on another relay. */
    remote_address: string | null;
  };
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
    /** These two are set once a person has approved it. */
    account_id: string | null;
    setting: SendSetting | null;
    name: string;
    client: string;
    expires_at: number;
  };
  /** The person's log of sign-ins, tokens and approvals. `number` counts up in each account. */
  activity: {
    account_id: string;
    number: number;
    event: string;
    detail: string;
    created_at: number;
  };
  /** What a sender wrote, and keeps. */
  envelopes: {
    /** The order of every list. */
    seq: Generated<number>;
    id: string;
    thread_id: string;
    reply_to: string | null;
    /** Null for an unverified sender, who has no name either, and for one who is not on this relay. */
    sender_id: string | null;
    sender_name: string | null;
    grant_id: string | null;
    /** The sender's account or address, a colon, and their Idempotency-Key. Or see `arrivalKey`. */
    idempotency_key: string | null;
    digest: string;
    /** Set if it ever was a draft. `is_held` says that it still is. */
    hold_reason: HoldReason | null;
    is_held: number;
    kind: NonNullable<CardContent["kind"]>;
    title: string;
    due: string | null;
    /** Whether its writer had read someone else's text, which the title or label could repeat. */
    may_quote: number;
    sent_at: number;
  };
  /** One recipient's copy of an envelope, and what became of it. */
  deliveries: {
    envelope_seq: number;
    /** The address that began the thread. */
    address_id: string;
    /** Null for a recipient who is not on this relay, and has only `recipient_name`. */
    recipient_id: string | null;
    recipient_name: string | null;
    /** The sender's own name for the recipient. */
    recipient_label: string | null;
    /** Whose inbox quota it uses: the thread's address, or for its owner's replies, their account. */
    source_id: string;
    state: CardState;
    read_at: number | null;
    closed_at: number | null;
    /** The origin of the other party's relay, if that is not this one. */
    peer: string | null;
    /** The secret of the recipient's address there, until the card needs it no more. */
    peer_address: string | null;
    /** For a card that was sent to a peer. */
    transit: Delivery | null;
    transit_reason: DeliveryReason | null;
    /** When the peer last reported `state`, by its own clock. */
    reported_at: number | null;
  };
  /** Apart from `envelopes`, so that lists and changes of state never touch a large value. */
  card_contents: { card_seq: number; json: string };
  /** A card's search terms, for both its parties. `size` is their length. */
  card_terms: { card_seq: number; size: number; terms: string };
  /** Jobs to do. A lease, like a retry, puts `run_at` off. */
  outbox: {
    seq: Generated<number>;
    kind: JobKind;
    subject: string;
    run_at: number;
    attempts: Generated<number>;
  };
  /** What came of each form that was posted, encrypted. `sealed` is null while it runs. */
  form_results: {
    id: string;
    account_id: string | null;
    sealed: string | null;
    created_at: number;
    expires_at: number;
  };
  inbox_shares: { account_id: string; source_id: string; open_cards: number };
  rate_windows: { key: string; ends_at: number; used: number };
  spent_approvals: { id: string; keep_until: number };
  relay_values: { name: string; value: string };
}

export type Db = Kysely<Tables>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
