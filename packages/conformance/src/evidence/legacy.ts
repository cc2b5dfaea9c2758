import { isSuccess } from "../network/request.js";
import { type Exchange, LEGACY_VERSION, type Probe } from "./evidence.js";
import type { Prober } from "./prober.js";
import { callNamed, probeFeatures, probeGuards } from "./probes.js";
import { MADE_UP_VERSION, resultOf, type Session } from "./session.js";

/** Everything that is asked of a 2025-11-25 server, after `opening` has initialized `session`. */
export async function probeLegacy(
  prober: Prober,
  session: Session,
  opening: Exchange,
): Promise<void> {
  const overHttp = session.server.transport === "http";
  await session.request("notification", "notifications/initialized");
  await session.request("ping", "ping");
  const { tools } = await probeFeatures(session, opening);
  await callNamed(session, tools, prober.takeCalls());
  if (overHttp) await probeTransport(session, prober.place === "loopback");
  await session.close();

  const negotiate = async (probe: Probe, version: string): Promise<string | undefined> => {
    const other = prober.open("legacy");
    const exchange = await other.initialize(probe, version, { description: `for ${version}` });
    await other.close();
    return resultOf(exchange).get("protocolVersion").text;
  };
  const offered = await negotiate("made-up-version", MADE_UP_VERSION);
  const settled = offered === LEGACY_VERSION && session.version === LEGACY_VERSION;
  if (offered && offered !== MADE_UP_VERSION && !settled && /^[!-~]{1,40}$/.test(offered))
    await negotiate("offered-version", offered);
  for (const version of prober.listedVersions) await negotiate("listed-version", version);
}

async function probeTransport(session: Session, local: boolean): Promise<void> {
  await probeGuards(session, "ping", local);
  // The header came with revision 2025-06-18.
  if ((session.version ?? "") >= "2025-06-18") {
    await session.request("bad-version-header", "ping", undefined, {
      description: "with a made-up MCP-Protocol-Version",
      headers: { "MCP-Protocol-Version": MADE_UP_VERSION },
    });
  }
  await session.sendWithoutBody("GET");
  if (!session.sessionId) return;
  await session.request("no-session", "ping", undefined, {
    description: "without the session id",
    headers: { "Mcp-Session-Id": undefined },
  });
  const { http } = await session.sendWithoutBody("DELETE");
  if (http && isSuccess(http))
    await session.request("ended-session", "ping", undefined, {
      description: "on a deleted session",
    });
  session.sessionId = undefined;
}
