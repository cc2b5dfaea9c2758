import { randomBytes } from "node:crypto";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db, LinkPurpose, Row } from "../storage/schema.js";
import { hashOf } from "./callers.js";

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
  terms?: Pick<Row<"links">, "label" | "swaps_addresses">,
): Promise<string> {
  const code = randomBytes(24).toString("hex");
  const expires_at = Date.now() + LIFETIME_MS;
  await tx
    .insertInto("links")
    .values({ hash: hashOf(code), purpose, account_id: accountId, expires_at, ...terms })
    .execute();
  return `${origin}/${purpose}/link#${code}`;
}

/** The code in what someone pasted: a whole link, or its end. */
export const codeIn = (pasted: string): string => /\b[0-9a-f]{48}\b/.exec(pasted)?.[0] ?? "";

export interface LiveLink extends Pick<Row<"links">, "account_id" | "label" | "swaps_addresses"> {
  /** Of its account. */
  name: string | null;
}

/** Looks at a link without using it up. */
export async function liveLink(db: Db, purpose: LinkPurpose, code: string): Promise<LiveLink> {
  const link = await db
    .selectFrom("links")
    .leftJoin("accounts", "accounts.id", "links.account_id")
    .select(["account_id", "name", "label", "swaps_addresses"])
    .where("hash", "=", hashOf(code))
    .where("purpose", "=", purpose)
    .where("expires_at", ">", Date.now())
    .where("disabled_at", "is", null)
    .executeTakeFirst();
  if (!link)
    throw refusal("link_refused", "That link was used or has expired.", "Ask for a new one.");
  return link;
}

/** Uses a link up. Call it in the write that does what the link allows. */
export async function spendLink(tx: Db, purpose: LinkPurpose, code: string): Promise<LiveLink> {
  const link = await liveLink(tx, purpose, code);
  await tx.deleteFrom("links").where("hash", "=", hashOf(code)).execute();
  return link;
}
