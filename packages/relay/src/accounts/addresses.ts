import { Name, newId, newToken, tokenKind } from "@mcp-cards/mailbox-protocol";
import { ApiError, notFound, parse } from "../errors.js";
import type { Relay } from "../relay.js";
import { preparedLookup } from "../storage/prepared.js";
import type { Db, Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { hashOf, type Person } from "./callers.js";
import { tooMany } from "./too-many.js";

const MAX_ADDRESSES = 1000;

export interface MintedAddress {
  id: string;
  /** Known only now. */
  address: string;
}

export type LiveAddress = Pick<Row<"addresses">, "id" | "account_id">;

export async function insertAddress(tx: Db, person: Person, label: string): Promise<MintedAddress> {
  const minted = { id: newId("addr"), address: newToken("address") };
  await tx
    .insertInto("addresses")
    .values({
      id: minted.id,
      account_id: person.accountId,
      hash: hashOf(minted.address),
      label: parse(Name, label, "label"),
      created_at: Date.now(),
    })
    .execute();
  await record(tx, person.accountId, "address_created", label.trim());
  return minted;
}

export const mintAddress = (relay: Relay, person: Person, label: string): Promise<MintedAddress> =>
  relay.store.write(async (tx) => {
    const live = await tx
      .selectFrom("addresses")
      .select("id")
      .where("account_id", "=", person.accountId)
      .where("revoked_at", "is", null)
      .execute();
    if (live.length >= MAX_ADDRESSES) throw tooMany(MAX_ADDRESSES, "addresses");
    return insertAddress(tx, person, label);
  });

export function listAddresses(
  { store }: Relay,
  { accountId }: Person,
): Promise<Omit<Row<"addresses">, "hash" | "account_id">[]> {
  return store.read((db) =>
    db
      .selectFrom("addresses")
      .select(["id", "label", "created_at", "revoked_at", "paused_at"])
      .where("account_id", "=", accountId)
      .orderBy("created_at", "desc")
      .execute(),
  );
}

/** Also ends every thread that began through it. */
export function revokeAddress({ store }: Relay, person: Person, id: string): Promise<void> {
  return store.write(async (tx) => {
    const { label } = await tx
      .updateTable("addresses")
      .set({ revoked_at: Date.now(), paused_at: null })
      .where("id", "=", id)
      .where("account_id", "=", person.accountId)
      .returning("label")
      .executeTakeFirstOrThrow(() => notFound("address"));
    await record(tx, person.accountId, "address_revoked", label);
  });
}

/** Turns an address that a restore paused back on, with its contacts and threads. */
export function resumeAddress({ store }: Relay, person: Person, id: string): Promise<void> {
  return store.write(async (tx) => {
    const { label } = await tx
      .updateTable("addresses")
      .set({ revoked_at: null, paused_at: null })
      .where("id", "=", id)
      .where("account_id", "=", person.accountId)
      .where((is) => is("paused_at", "is not", null).or("revoked_at", "is", null))
      .returning("label")
      .executeTakeFirstOrThrow(() => notFound("address"));
    await record(tx, person.accountId, "address_resumed", label);
  });
}

const addressesBy = (
  column: "id" | "hash",
): ((db: Db, wanted: { value: string }) => Promise<LiveAddress | undefined>) =>
  preparedLookup((db, { value }) =>
    db
      .selectFrom("addresses")
      .innerJoin("accounts", "accounts.id", "addresses.account_id")
      .select(["addresses.id", "account_id"])
      .where(`addresses.${column}`, "=", value)
      .where("revoked_at", "is", null)
      .where("disabled_at", "is", null),
  );
const liveAddresses = { id: addressesBy("id"), hash: addressesBy("hash") };

/** The address, unless it is unknown, revoked or of a disabled account. */
export function liveAddress(
  db: Db,
  by: "id" | "hash",
  value: string,
): Promise<LiveAddress | undefined> {
  return liveAddresses[by](db, { value });
}

/** The live address that someone typed or pasted. */
export async function addressGiven(db: Db, text: string): Promise<LiveAddress> {
  const kind = tokenKind(text);
  if (kind === "agent") throw new ApiError("wrong_token_kind");
  if (!kind) {
    const detail = "address: must be agc_buzon_ followed by letters and digits, whole.";
    throw new ApiError("invalid_request", { detail });
  }
  const address = await liveAddress(db, "hash", hashOf(text));
  if (!address) throw new ApiError("address_refused");
  return address;
}
