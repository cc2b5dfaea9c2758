import { UsageError } from "@mcp-cards/core";
import { readText, userConfigPath, writeFileAtomic } from "@mcp-cards/core/files";
import { tokenKind } from "@mcp-cards/mailbox-protocol";
import * as z from "zod";

const SavedLogin = z.object({
  url: z.url({ protocol: /^https?$/ }),
  token: z.string().refine((token) => tokenKind(token) === "agent"),
});
type SavedLogin = z.infer<typeof SavedLogin>;

export const loginPath = (): string => userConfigPath("agent-card", "login.json");

/** What `agent-card login` saved, if anything. */
export function savedLogin(): SavedLogin | undefined {
  const file = readText(loginPath(), { maxBytes: 2 ** 16 });
  try {
    return file && SavedLogin.parse(JSON.parse(file.text));
  } catch {
    // The parser's own words could quote the token.
    throw new UsageError({
      code: "login_damaged",
      message: `${loginPath()} does not hold a relay's URL and an agent token.`,
      next: "Delete it, and run `agent-card login URL` again.",
    });
  }
}

export const saveLogin = (login: SavedLogin): Promise<void> =>
  writeFileAtomic(loginPath(), `${JSON.stringify(login, null, 2)}\n`, { mode: 0o600 });
