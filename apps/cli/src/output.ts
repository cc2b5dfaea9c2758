import { revealInvisible } from "@mcp-cards/core";
import { toUserError } from "@mcp-cards/core/internal";
import { hideTokens } from "@mcp-cards/mailbox-protocol";

/** Config files and servers supply much of what is printed, so it is kept from steering a terminal. */
export const say = (line = ""): void => console.log(revealInvisible(hideTokens(line)));

/** Reports a failure that need not stop the work on other files. */
export function reportError(error: unknown): false {
  const fault = typeof error === "string" ? error : toUserError(error);
  console.error(revealInvisible(hideTokens(`mcp-cards: ${fault}`)));
  process.exitCode = 1;
  return false;
}

export const SECRET_NAME = /token|secret|passw|credential|auth|key/i;
