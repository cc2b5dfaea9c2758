/** Mail has lanes of its own, so that a slow SMTP server holds up no other channel. */
export type NoticeJob = "notice" | "notice_mail" | "reset_mail";

export type ChannelKind = "push" | "email" | "webhook" | "ntfy" | "slack";

// The relay must use these tables' secrets, so it cannot keep them as hashes.
export interface NoticeTables {
  /** One way by which a person hears of cards. */
  notice_channels: {
    id: string;
    account_id: string;
    kind: ChannelKind;
    /** Its name on pages and in the activity log: an e-mail address, a browser, or a URL's host. */
    label: string;
    /** An e-mail address, or a URL, which is a secret. */
    target: string;
    target_hash: string;
    /** A webhook's signing secret, ntfy's access token, or a subscription's keys as JSON. */
    secret: string | null;
    /** For Web Push, its browser's latest sign-in, which may have expired. */
    session_hash: string | null;
    language: "en" | "es";
    time_zone: string;
    on_cards: number;
    on_drafts: number;
    on_due: number;
    with_titles: number;
    created_at: number;
    /** These two are set while an e-mail address waits to be verified. */
    code_hash: string | null;
    code_expires_at: number | null;
    /** The last card and the last draft that a notice has covered. */
    card_seq: number;
    draft_seq: number;
    /** The notice that is being tried, as JSON. */
    pending: string | null;
    /** Nothing is sent before this: the pause after a notice, or the wait for a retry. */
    next_at: number;
    delivered_at: number | null;
    failure: string | null;
    /** The HTTP or SMTP status that came with it. */
    failure_status: number | null;
    failed_at: number | null;
  };
  /** Due dates that a channel has yet to reach. */
  notice_reminders: { channel_id: string; card_id: string; remind_at: number };
  /** The relay's one VAPID key. Browsers subscribe to it, so it must move with their channels. */
  push_keys: { public_key: string; private_key: string };
}
