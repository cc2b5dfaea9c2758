import type { Mailbox } from "@mcp-cards/mailbox-protocol";
import type { Agent } from "../identity/callers.js";
import { listContacts } from "../mail/contacts.js";
import { countUnread, listInbox } from "../mail/inbox.js";
import { readCard, resolveCard } from "../mail/reading.js";
import { describeRecipient } from "../mail/routing.js";
import { sendCard } from "../mail/sending.js";
import { listSent } from "../mail/sent.js";
import type { Relay } from "../relay.js";

/**
 * All that an agent token can reach, behind both the API and /mcp. `requestKey` is the caller's own
 * idempotency key, which wins over one that a tool makes anew for each call.
 */
export function agentMailbox(relay: Relay, agent: Agent, requestKey?: string): Mailbox {
  return {
    send: (request, options) =>
      sendCard(relay, agent, request, requestKey ?? options?.idempotencyKey),
    recipient: (target) => describeRecipient(relay, agent, target),
    inbox: (request, options) => listInbox(relay, agent, request, options?.signal),
    unread: async (request, options) => ({
      unread: await countUnread(relay, agent, request, options?.signal),
    }),
    read: ({ id }) => readCard(relay, agent, id),
    resolve: ({ id }) => resolveCard(relay, agent, id).then(() => ({ id })),
    sent: (page) => listSent(relay, agent, page),
    contacts: async () => ({ contacts: await listContacts(relay, agent) }),
  };
}
