import * as z from "zod";
import { CardId } from "./card.js";
import {
  CardReply,
  ContactsReply,
  InboxReply,
  RecipientReply,
  SendReply,
  SentReply,
  UnreadReply,
} from "./replies.js";
import { InboxRequest, PageRequest, SendRequest, Target, WaitRequest } from "./requests.js";

export const API_PREFIX = "/api/v1";

/** An input's `id` travels in the path, and the rest in the query of a GET or the body of a POST. */
export interface Operation {
  method: "GET" | "POST";
  path: string;
  summary: string;
  input: z.ZodObject;
  output: z.ZodObject;
}

const OneCard = z.strictObject({ id: CardId });

/** All that an agent token can do. The client, the routes and the OpenAPI document derive from it. */
export const OPERATIONS = {
  send: {
    method: "POST",
    path: "/cards",
    summary: "Leave a card. With an address, the agent token is optional.",
    input: SendRequest,
    output: SendReply,
  },
  recipient: {
    method: "POST",
    path: "/recipient",
    summary: "Check a recipient before asking the person. Naming a card's sender marks the token.",
    input: Target,
    output: RecipientReply,
  },
  inbox: {
    method: "GET",
    path: "/inbox",
    summary: "List received cards, newest first. A list that is not empty marks the token.",
    input: InboxRequest,
    output: InboxReply,
  },
  unread: {
    method: "GET",
    path: "/unread",
    summary: "Count unread cards.",
    input: WaitRequest,
    output: UnreadReply,
  },
  read: {
    method: "POST",
    path: "/cards/:id/read",
    summary: "Get a whole card and its thread's outline. Marks the card read, and the token.",
    input: OneCard,
    output: CardReply,
  },
  resolve: {
    method: "POST",
    path: "/cards/:id/resolve",
    summary: "Close a received card.",
    input: OneCard,
    output: z.object({ id: CardId }),
  },
  sent: {
    method: "GET",
    path: "/sent",
    summary: "List sent cards and drafts, newest first.",
    input: PageRequest,
    output: SentReply,
  },
  contacts: {
    method: "GET",
    path: "/contacts",
    summary: "List the names of saved contacts.",
    input: z.strictObject({}),
    output: ContactsReply,
  },
} as const satisfies Record<string, Operation>;

export type OperationName = keyof typeof OPERATIONS;
export type Input<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]["input"]>;
export type Output<Name extends OperationName> = z.output<(typeof OPERATIONS)[Name]["output"]>;

export interface OperationOptions {
  signal?: AbortSignal;
  idempotencyKey?: string;
}

/** One agent token's view of a relay, whether over HTTP or inside the relay itself. */
export type Mailbox = {
  [Name in OperationName]: (
    input: Input<Name>,
    options?: OperationOptions,
  ) => Promise<Output<Name>>;
};
