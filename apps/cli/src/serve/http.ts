import { UsageError } from "@mcp-cards/core";
import { type RunningServer, serveHttp } from "@mcp-cards/core/http";
import { hostEntry } from "@mcp-cards/core/internal";
import type { ServerName } from "../servers.js";
import { compose } from "./compose.js";

const TOKEN_VARIABLE = "MCP_CARDS_TOKEN";
const SOUND_TOKEN = /^[!-~]{16,}$/;

/** Serves on loopback only. To expose a server, run its own command, which has the rules for that. */
export async function serveOnHttp(
  names: ServerName[],
  port: number,
): Promise<RunningServer & { announcement: string }> {
  const given = process.env[TOKEN_VARIABLE]?.trim();
  if (given && !SOUND_TOKEN.test(given)) {
    throw new UsageError({
      code: "token_needed",
      message: `${TOKEN_VARIABLE} is too short, or is not plain ASCII.`,
      next: "Set it to a secret of 16 or more characters, or remove it to have one made.",
    });
  }
  const running = await serveHttp(await compose(names), { port, token: given });
  const { origin, token } = running;
  const lines = [`Serving ${names.join(", ")} at ${origin}/mcp`];
  if (token && !given) {
    lines.push(
      `This host entry works until the server stops. For one that lasts, set ${TOKEN_VARIABLE}.`,
      hostEntry("mcp-cards", origin, token),
    );
  }
  return { ...running, announcement: lines.join("\n") };
}
