import { type RunningServer, serveHttp } from "@mcp-cards/core/http";
import { hostEntry } from "@mcp-cards/core/internal";
import type { ServerName } from "../servers.js";
import { compose } from "./compose.js";
import { tokenSetting } from "./token.js";

/** Serves on loopback only. To expose a server, run its own command, which has the rules for that. */
export async function serveOnHttp(
  names: ServerName[],
  port: number,
): Promise<RunningServer & { announcement: string }> {
  const given = tokenSetting.read();
  const running = await serveHttp(await compose(names), { port, token: given });
  const { origin, token } = running;
  const lines = [`Serving ${names.join(", ")} at ${origin}/mcp`];
  if (token && !given) {
    lines.push(
      `This host entry works until the server stops. For one that lasts, set ${tokenSetting.variable}.`,
      hostEntry("mcp-cards", origin, token),
    );
  }
  return { ...running, announcement: lines.join("\n") };
}
