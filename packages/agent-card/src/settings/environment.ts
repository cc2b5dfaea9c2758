import { UsageError } from "@mcp-cards/core";
import { hideTokens } from "@mcp-cards/mailbox-protocol";

export type Environment = Record<string, string | undefined>;

/** Ends a sentence that says how to mend a variable. */
export const RESTART = "in this server's entry in the host's MCP settings, then restart it";

export const badSetting = (code: string, message: string, next: string): UsageError =>
  new UsageError({ code, message: hideTokens(message), next });
