import { domainToASCII } from "node:url";
import { type ErrorCode, relayName, relayOrigin } from "@mcp-cards/mailbox-protocol";
import { RequestFailure } from "../network/client.js";
import type { Relay } from "../relay.js";
import type { Settings } from "../settings.js";

/** The origin that this relay's addresses name. A command may know it only from the database. */
export const publicOrigin = ({ settings, origin }: Relay): string | undefined =>
  settings.publicUrl ?? (origin.startsWith("https:") ? origin : undefined);

/** Whether the origin `named` is this relay's, whose own may be set with a closing dot. */
export const isThisRelay = ({ origin }: Relay, named: string): boolean =>
  relayName(named) === relayName(relayOrigin(origin) ?? origin);

/** An entry is a host with or without a port, perhaps after "*." or pasted as a URL. */
function matches(entry: string, peer: URL): boolean {
  const [, below, host = "", port] =
    /^(?:https?:\/\/)?(\*\.)?(.*?)\.?(?::(\d+))?\/?$/.exec(entry) ?? [];
  if (port && port !== (peer.port || (peer.protocol === "https:" ? "443" : "80"))) return false;
  const name = domainToASCII(host);
  return below ? peer.hostname.endsWith(`.${name}`) : peer.hostname === name;
}

/** Whether the operator lets cards pass to and from `peer`. */
export function isAllowed({ allowedRelays, deniedRelays }: Settings, peer: string): boolean {
  const url = new URL(peer);
  const isIn = (list: string[]): boolean =>
    list.some((entry) => entry !== "none" && matches(entry, url));
  return !isIn(deniedRelays) && (allowedRelays === undefined || isIn(allowedRelays));
}

export type PeerObstacle = Extract<ErrorCode, `relay_${string}`>;

/** Why no card can go to `peer`, as far as can be told without asking it. */
export function obstacleTo({ settings, client }: Relay, peer: string): PeerObstacle | undefined {
  if (!isAllowed(settings, peer)) return "relay_not_allowed";
  if (!settings.publicUrl) return "relay_not_public";
  try {
    client.check(peer);
    return undefined;
  } catch (error) {
    if (error instanceof RequestFailure) return "relay_out_of_reach";
    throw error;
  }
}
