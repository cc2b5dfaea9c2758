import type { Approvals, Environment, Features, ServerDefinition } from "@mcp-cards/core";
import { qualified } from "@mcp-cards/core/internal";
import type { Mailbox } from "@mcp-cards/mailbox-protocol";
import { unreadBriefing } from "./briefing.js";
import { httpMailbox } from "./client/http-mailbox.js";
import { INFO } from "./info.js";
import { TRANSLATORS } from "./messages/translators.js";
import { connectionFrom } from "./settings/connection.js";
import { contactsFrom } from "./settings/contacts.js";
import { settings } from "./settings/settings.js";
import { contactsTool } from "./tools/contacts.js";
import { inboxTool, readTool, resolveTool } from "./tools/reading.js";
import { sendTool } from "./tools/sending.js";
import { sentTool } from "./tools/sent.js";
import type { Setup } from "./tools/setup.js";

const TOOLS = [inboxTool, readTool, resolveTool, sendTool, sentTool, contactsTool];

const featuresOf = (setup: Setup): Features => ({
  instructions: setup.t("instructions"),
  needsToken: true,
  tools: TOOLS.map((tool) => tool(setup)),
  briefing: () => unreadBriefing(setup.mailbox, setup.t),
});

/** The six tools and their instructions, over any mailbox. */
export function mailboxFeatures(
  mailbox: Mailbox,
  { approvals }: { approvals?: Approvals } = {},
): Features {
  return featuresOf({ mailbox, approvals, t: TRANSLATORS.en, localContacts: contactsFrom({}) });
}

/** The client of the relay that `env` names. With bad settings each tool explains the fix. */
export function agentCardServer({
  env = process.env,
}: {
  env?: Environment;
} = {}): ServerDefinition {
  const t = TRANSLATORS[settings.language.read(env)];
  return {
    ...qualified(INFO),
    ...featuresOf({
      mailbox: httpMailbox(() => connectionFrom(env), { t }),
      t,
      localContacts: contactsFrom(env),
      confirmTimeoutMs: () => settings.confirmTimeoutMs.read(env),
    }),
  };
}
