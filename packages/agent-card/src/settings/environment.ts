import { UsageError } from "@mcp-cards/core";
import { hideTokens } from "@mcp-cards/mailbox-protocol";

export type { Environment } from "@mcp-cards/core";

export const badSetting = (code: string, message: string, next: string): UsageError =>
  new UsageError({ code, message: hideTokens(message), next });
