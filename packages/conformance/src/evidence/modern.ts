import { type Exchange, LEGACY_VERSION, type Probe } from "./evidence.js";
import { callNamed, declares, LISTS, listAll, probeFeatures, probeGuards } from "./probes.js";
import {
  base64Header,
  CAPABILITIES_KEY,
  type Session,
  type Twist,
  VERSION_KEY,
} from "./session.js";
import type { Visit } from "./visit.js";

const DISCOVER = "server/discover";
/** A server of both eras may rightly take a request with an early date for a legacy one. */
const FUTURE_VERSION = "2999-01-01";

/** Everything that is asked of a 2026-07-28 server. Each probe is wrong in one way only. */
export async function probeModern(
  visit: Visit,
  session: Session,
  opening: Exchange,
): Promise<void> {
  const { tools, uri } = await probeFeatures(session, opening);
  if (declares(opening, "tools")) await listAll(session, "list-again", "tools");
  await session.ask("unknown-method", "conformance/no-such-method");
  for (const [key, what] of [
    [VERSION_KEY, "version"],
    [CAPABILITIES_KEY, "capabilities"],
  ] as const) {
    // On stdio the version is all that tells the eras apart, so without it a request is legacy.
    const { transport, eras } = session.server;
    if (key === VERSION_KEY && transport === "stdio" && eras.includes("legacy")) continue;
    const twist = { how: `without the ${what} in _meta`, meta: { [key]: undefined } };
    await session.ask("bad-meta", DISCOVER, undefined, twist);
  }
  if (session.server.transport === "http") await probeTransport(visit, session, uri);

  // Over stdio the first process must be gone first, as it may hold a port or a lock.
  const listed = LISTS.filter((what) => declares(opening, what));
  await session.close();
  const other = visit.open("modern");
  await other.ask("made-up-version", DISCOVER, undefined, {
    how: "for a made-up version",
    headers: { "MCP-Protocol-Version": FUTURE_VERSION },
    meta: { [VERSION_KEY]: FUTURE_VERSION },
  });
  for (const what of listed) await listAll(other, "list-elsewhere", what);
  await callNamed(other, tools, visit.takeCalls());
  await other.close();
}

async function probeTransport(visit: Visit, session: Session, uri?: string): Promise<void> {
  const discover = (probe: Probe, twist: Twist): Promise<Exchange> =>
    session.ask(probe, DISCOVER, undefined, twist);
  await probeGuards(session, DISCOVER, visit.place === "loopback");
  await session.ask("notification", "notifications/cancelled", { requestId: "never-sent" });
  await discover("version-mismatch", {
    how: "with another version in _meta than in the header",
    meta: { [VERSION_KEY]: LEGACY_VERSION },
  });
  for (const [how, value] of [["without"], ["with a wrong", "tools/list"]] as const)
    await discover("bad-method-header", {
      how: `${how} Mcp-Method`,
      headers: { "Mcp-Method": value },
    });
  await discover("header-case", {
    how: "with upper-case header names",
    rename: (name) => name.toUpperCase(),
  });
  await discover("header-case", {
    how: "with lower-case header names",
    rename: (name) => name.toLowerCase(),
  });
  if (uri !== undefined) {
    const read = (probe: Probe, how: string, name?: string): Promise<Exchange> =>
      session.ask(probe, "resources/read", { uri }, { how, headers: { "Mcp-Name": name } });
    await read("bad-name-header", "without Mcp-Name");
    await read("bad-name-header", "with a wrong Mcp-Name", "other://resource");
    await read("encoded-name", "with Mcp-Name in Base64", base64Header(uri));
  }
  if (session.server.eras.includes("legacy")) return;
  await session.bare("GET");
  await session.bare("DELETE");
  await discover("stray-session", {
    how: "with a session id",
    headers: { "Mcp-Session-Id": "left-over-session" },
  });
}
