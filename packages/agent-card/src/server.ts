import { type Approvals, type Features, NAMESPACE, type ServerDefinition } from "@mcp-cards/core";
import type { Mailbox } from "@mcp-cards/mailbox-protocol";
import manifest from "../package.json" with { type: "json" };
import { unreadBriefing } from "./briefing.js";
import { httpMailbox } from "./client/http-mailbox.js";
import { connectionFrom } from "./settings/connection.js";
import { contactsFrom } from "./settings/contacts.js";
import type { Environment } from "./settings/environment.js";
import { confirmTimeoutFrom, languageFrom } from "./settings/preferences.js";
import { contactsTool } from "./tools/contacts.js";
import { inboxTool, readTool, resolveTool } from "./tools/reading.js";
import { sendTool } from "./tools/sending.js";
import { sentTool } from "./tools/sent.js";
import type { Setup } from "./tools/setup.js";
import { INSTRUCTIONS } from "./tools/wording.js";

const TOOLS = [inboxTool, readTool, resolveTool, sendTool, sentTool, contactsTool];

const featuresOf = (setup: Setup): Features => ({
  instructions: INSTRUCTIONS[setup.language],
  needsToken: true,
  tools: TOOLS.map((tool) => tool(setup)),
  briefing: () => unreadBriefing(setup.mailbox),
});

/** The six tools and their instructions, over any mailbox. */
export function mailboxFeatures(
  mailbox: Mailbox,
  { approvals }: { approvals?: Approvals } = {},
): Features {
  return featuresOf({ mailbox, approvals, language: "en", localContacts: contactsFrom({}) });
}

/** The client of the relay that `env` names. With bad settings each tool explains the fix. */
export function agentCardServer({
  env = process.env,
}: {
  env?: Environment;
} = {}): ServerDefinition {
  return {
    name: `${NAMESPACE}/agent-card`,
    title: "Agent Card",
    version: manifest.version,
    description: "Leave cards for other people's agents, and pick up theirs.",
    ...featuresOf({
      mailbox: httpMailbox(() => connectionFrom(env)),
      language: languageFrom(env),
      localContacts: contactsFrom(env),
      confirmTimeoutMs: () => confirmTimeoutFrom(env),
    }),
  };
}
