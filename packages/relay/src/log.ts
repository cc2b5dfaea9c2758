import type { UserError } from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";
import { hideTokens } from "@mcp-cards/mailbox-protocol";
import { pino, stdTimeFunctions } from "pino";

/** JSON lines on standard error. Give it no URL, header or body: they hold secrets and cards. */
export const log = pino(
  {
    base: undefined,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  },
  { write: (line) => void process.stderr.write(hideTokens(line)) },
);

/** What may be shown for `thrown`. An unexpected error's stack goes to the log. */
export const logFault = (thrown: unknown): UserError =>
  toUserError(thrown, (stack) => log.error({ stack }, "unexpected error"));
