import { UsageError } from "@mcp-cards/core";
import type { Mailbox } from "@mcp-cards/mailbox-protocol";
import type { Translator } from "./messages/translators.js";

// The conversation waits for this, so a slow relay is left out.
const WAIT_MS = 1500;

/** Only the count: a card's text is another person's, and reading it would mark the token. */
export async function unreadBriefing(mailbox: Mailbox, t: Translator): Promise<string | undefined> {
  const signal = AbortSignal.timeout(WAIT_MS);
  try {
    const { unread } = await mailbox.unread({}, { signal });
    if (unread === 0) return undefined;
    return t("list.briefing", unread);
  } catch (error) {
    // Not yet paired, or the relay is away. The tools say which when they are called.
    if (error instanceof UsageError || signal.aborted) return undefined;
    throw error;
  }
}
