import { type Exchange, LEGACY_VERSION, type Probe } from "./evidence.js";
import type { Prober } from "./prober.js";
import { callNamed, declares, LISTS, listAll, probeFeatures, probeGuards } from "./probes.js";
import {
  base64Header,
  CAPABILITIES_KEY,
  type Deviation,
  type Session,
  VERSION_KEY,
} from "./session.js";

const DISCOVER = "server/discover";
/** A server of both eras may rightly take a request with an early date for a legacy one. */
const FUTURE_VERSION = "2999-01-01";

/** Everything that is asked of a 2026-07-28 server. Each probe is wrong in one way only. */
export async function probeModern(
  prober: Prober,
  session: Session,
  opening: Exchange,
): Promise<void> {
  const { tools, uri } = await probeFeatures(session, opening);
  if (declares(opening, "tools")) await listAll(session, "list-again", "tools");
  await session.request("unknown-method", "conformance/no-such-method");
  for (const [key, what] of [
    [VERSION_KEY, "version"],
    [CAPABILITIES_KEY, "capabilities"],
  ] as const) {
    // On stdio the version is all that tells the eras apart, so without it a request is legacy.
    const { transport, eras } = session.server;
    if (key === VERSION_KEY && transport === "stdio" && eras.includes("legacy")) continue;
    const deviation = { description: `without the ${what} in _meta`, meta: { [key]: undefined } };
    await session.request("bad-meta", DISCOVER, undefined, deviation);
  }
  if (session.server.transport === "http") await probeTransport(prober, session, uri);

  // Over stdio the first process must be gone first, as it may hold a port or a lock.
  const listed = LISTS.filter((what) => declares(opening, what));
  await session.close();
  const other = prober.open("modern");
  await other.request("made-up-version", DISCOVER, undefined, {
    description: "for a made-up version",
    headers: { "MCP-Protocol-Version": FUTURE_VERSION },
    meta: { [VERSION_KEY]: FUTURE_VERSION },
  });
  for (const what of listed) await listAll(other, "list-elsewhere", what);
  await callNamed(other, tools, prober.takeCalls());
  await other.close();
}

async function probeTransport(prober: Prober, session: Session, uri?: string): Promise<void> {
  const discover = (probe: Probe, deviation: Deviation): Promise<Exchange> =>
    session.request(probe, DISCOVER, undefined, deviation);
  await probeGuards(session, DISCOVER, prober.place === "loopback");
  await session.request("notification", "notifications/cancelled", { requestId: "never-sent" });
  await discover("version-mismatch", {
    description: "with another version in _meta than in the header",
    meta: { [VERSION_KEY]: LEGACY_VERSION },
  });
  for (const [how, value] of [["without"], ["with a wrong", "tools/list"]] as const)
    await discover("bad-method-header", {
      description: `${how} Mcp-Method`,
      headers: { "Mcp-Method": value },
    });
  await discover("header-case", {
    description: "with upper-case header names",
    rename: (name) => name.toUpperCase(),
  });
  await discover("header-case", {
    description: "with lower-case header names",
    rename: (name) => name.toLowerCase(),
  });
  if (uri !== undefined) {
    const read = (probe: Probe, how: string, name?: string): Promise<Exchange> =>
      session.request(
        probe,
        "resources/read",
        { uri },
        { description: how, headers: { "Mcp-Name": name } },
      );
    await read("bad-name-header", "without Mcp-Name");
    await read("bad-name-header", "with a wrong Mcp-Name", "other://resource");
    await read("encoded-name", "with Mcp-Name in Base64", base64Header(uri));
  }
  if (session.server.eras.includes("legacy")) return;
  await session.sendWithoutBody("GET");
  await session.sendWithoutBody("DELETE");
  await discover("stray-session", {
    description: "with a session id",
    headers: { "Mcp-Session-Id": "left-over-session" },
  });
}
