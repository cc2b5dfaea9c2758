import { hash } from "node:crypto";
import { nameKey, relayName, THIS_RELAY } from "@mcp-cards/mailbox-protocol";
import type { Card } from "./repository.js";

// An account's name may hold an @. It is then shown in quotes, with its relay after them, so that
// what follows the last @ of any name is always the relay that answers for it.

const hasAtSign = (name: string): boolean => name.normalize("NFKC").includes("@");

/** How an account of this relay is shown to others. */
export const localName = (name: string): string =>
  hasAtSign(name) ? `${JSON.stringify(name)}@${THIS_RELAY}` : name;

/** How a person on `peer` is stored and shown. Without `name`, someone who is not known yet. */
export const remoteName = (peer: string, name = ""): string =>
  `${hasAtSign(name) || name.includes('"') ? JSON.stringify(name) : name}@${relayName(peer)}`;

export const isUnnamed = (remote: string): boolean => remote.startsWith("@");

/** Outside text. An unverified sender has none. */
export const senderShown = ({
  sender_id,
  sender_name,
}: Pick<Card, "sender_id" | "sender_name">): string | undefined =>
  sender_id && sender_name ? localName(sender_name) : (sender_name ?? undefined);

const idOf = (prefix: string, text: string): string =>
  `${prefix}_${hash("sha256", text).slice(0, 40)}`;

/** Stands for name@relay where an account's id would. */
export const remoteId = (remote: string): string => idOf("remote", nameKey(remote));

/** Stands for an address on a peer, and does not give it away. */
export const remoteAddressId = (peer: string, secret: string): string =>
  idOf("raddr", `${peer} ${secret}`);

export const isRemoteAddressId = (id: string): boolean => id.startsWith("raddr_");
