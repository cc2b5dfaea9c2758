import type { Approvals } from "@mcp-cards/core";
import type { Mailbox } from "@mcp-cards/mailbox-protocol";
import type { LocalContacts } from "../settings/contacts.js";
import type { Language } from "./wording.js";

/** What the six tools work with. */
export interface Setup {
  mailbox: Mailbox;
  language: Language;
  localContacts: LocalContacts;
  approvals?: Approvals;
  confirmTimeoutMs?(): number | undefined;
}
