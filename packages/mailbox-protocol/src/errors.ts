import * as z from "zod";

type Entry = readonly [status: number, message: string, next: string];

/** Every error of the API. None of these words come from a request or from a card. */
const ERRORS = {
  invalid_request: [400, "The request is not valid.", "Correct it and send it again."],
  wrong_token_kind: [
    400,
    "An agent token was given where an address belongs.",
    "Use the other person's address, agc_buzon_…. Never share an agent token.",
  ],
  token_missing: [
    401,
    "This needs an agent token.",
    "Send it in the x-agent-card-token header, or as a bearer token.",
  ],
  token_is_address: [
    401,
    "That is an address, which can only leave cards.",
    "Use your own agent token, agc_agente_….",
  ],
  token_refused: [
    401,
    "The agent token is unknown or was revoked.",
    "Check that it is whole and belongs to this relay, or get a new one.",
  ],
  address_refused: [
    403,
    "That address takes no cards from you: it is unknown or was revoked.",
    "Ask its owner for a new address.",
  ],
  address_elsewhere: [
    403,
    "That address is on another relay, and only an account's cards are passed on.",
    "Send it with an agent token, or post it to the relay that the address names.",
  ],
  relay_not_public: [
    403,
    "That address is on another relay, and this one has no public URL at which that one could verify it.",
    "Ask this relay's operator to set RELAY_PUBLIC_URL.",
  ],
  relay_not_allowed: [
    403,
    "This relay's operator allows no cards to or from that relay.",
    "Ask the operator to allow it.",
  ],
  relay_out_of_reach: [
    403,
    "That address names a relay on a private network, or without HTTPS.",
    "Ask this relay's operator to list that network in RELAY_ALLOW_NETWORKS.",
  ],
  recipient_blocked: [
    403,
    "You have blocked that person, so nothing was sent.",
    "To write to them, unblock them under Contacts on the relay's web screen.",
  ],
  reply_refused: [
    403,
    "That thread takes no more replies.",
    "Ask the other person for an address, and send a new card.",
  ],
  sender_unverified: [
    403,
    "That card came from an unverified sender, so it cannot be answered.",
    "Send a new card to a contact instead.",
  ],
  card_not_found: [404, "You have no card with that id.", "Take the id from the inbox."],
  contact_not_found: [404, "No contact has that name.", "List the contacts and pick one."],
  idempotency_conflict: [
    409,
    "That Idempotency-Key was used for a different card.",
    "Use a new key for each new card.",
  ],
  inbox_full: [
    409,
    "The recipient's inbox has no room for more of your cards. Nothing was sent.",
    "Ask them to resolve some, then send again.",
  ],
  too_many_drafts: [
    409,
    "Too many drafts are waiting. Nothing was sent or held.",
    "Send or discard some on the relay's web screen.",
  ],
  too_many_waiting: [
    409,
    "Too many of your cards are waiting for other relays. Nothing was sent.",
    "Wait until they are delivered, or withdraw some on the relay's web screen.",
  ],
  card_too_large: [
    413,
    "The card is over the limit of 1 MiB.",
    "Split it into several cards, or attach a path that the other person can read.",
  ],
  rate_limited: [429, "Too many cards were sent this minute.", "Wait, then send again."],
  internal_error: [500, "The relay failed unexpectedly.", "Try again, or tell its operator."],
  storage_unavailable: [
    503,
    "The relay cannot use its database right now.",
    "Try again shortly, or tell its operator.",
  ],
  storage_full: [
    507,
    "The relay's disk is full, so nothing was stored.",
    "Ask its operator to free some space, then try again.",
  ],
} as const satisfies Record<string, Entry>;

export type ErrorCode = keyof typeof ERRORS;
export const ERROR_CODES = Object.keys(ERRORS) as ErrorCode[];

export function describeError(code: ErrorCode): {
  status: number;
  code: ErrorCode;
  message: string;
  next: string;
} {
  const [status, message, next] = ERRORS[code];
  return { status, code, message, next };
}

export const ErrorReply = z.object({
  error: z.object({ code: z.enum(ERROR_CODES), message: z.string(), next: z.string() }),
});
