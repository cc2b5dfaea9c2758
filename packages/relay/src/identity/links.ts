import { randomBytes } from "node:crypto";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db, LinkPurpose, Row } from "../storage/schema.js";
import { hashOf } from "./callers.js";
import { type LiveLink, linkRows } from "./repository.js";

const LIFETIME_MS = 7 * 24 * 3_600_000;

/**
 * A one-time link. Its code is in the fragment, which browsers send to nobody, so that no proxy can
 * log it. `accountId` is whom it signs in, or who invites.
 */
export async function insertLink(
  { origin }: Pick<Relay, "origin">,
  tx: Db,
  purpose: LinkPurpose,
  accountId: string | null,
  terms?: Partial<Pick<Row<"links">, "label" | "swaps_addresses" | "expires_at">>,
): Promise<string> {
  const code = randomBytes(24).toString("hex");
  const expires_at = Date.now() + LIFETIME_MS;
  await linkRows.insert(tx, {
    hash: hashOf(code),
    purpose,
    account_id: accountId,
    expires_at,
    ...terms,
  });
  return `${origin}/${purpose}/link#${code}`;
}

/** The code in what someone pasted: a whole link, or its end. */
export const codeIn = (pasted: string): string => /\b[0-9a-f]{48}\b/.exec(pasted)?.[0] ?? "";

async function liveLink(db: Db, purpose: LinkPurpose, code: string): Promise<LiveLink> {
  const link = await linkRows.live(db, purpose, hashOf(code));
  if (!link) throw refusal("link_refused");
  return link;
}

/** Looks at a link without using it up. */
export const findLink = ({ store }: Relay, purpose: LinkPurpose, code: string): Promise<LiveLink> =>
  store.read((db) => liveLink(db, purpose, code));

/** Uses a link up. Call it in the write that does what the link allows. */
export async function spendLink(tx: Db, purpose: LinkPurpose, code: string): Promise<LiveLink> {
  const link = await liveLink(tx, purpose, code);
  await linkRows.delete(tx, "hash", hashOf(code));
  return link;
}
