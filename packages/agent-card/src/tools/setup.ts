import type { Approvals } from "@mcp-cards/core";
import type { Mailbox } from "@mcp-cards/mailbox-protocol";
import type { Translator } from "../messages/translators.js";
import type { LocalContacts } from "../settings/contacts.js";

/** What the six tools work with. */
export interface Setup {
  mailbox: Mailbox;
  t: Translator;
  localContacts: LocalContacts;
  approvals?: Approvals;
  confirmTimeoutMs?(): number | undefined;
}
