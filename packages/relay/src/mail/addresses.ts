import {
  formatAddress,
  type Address as GivenAddress,
  Name,
  newId,
  newToken,
  parsePastedAddress,
  tokenKind,
} from "@mcp-cards/mailbox-protocol";
import { ApiError, parse, refusal } from "../errors.js";
import { record } from "../identity/activity.js";
import { hashOf, lockOf, type Person } from "../identity/callers.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { publicOrigin } from "./relays.js";
import { type Address, addressRows, type LiveAddress } from "./repository.js";

const MAX_ADDRESSES = 1000;

export interface MintedAddress {
  id: string;
  /** Available only at creation, since only its hash is stored. */
  address: string;
}

export async function insertAddress(
  relay: Relay,
  tx: Db,
  person: Person,
  given: string,
): Promise<MintedAddress> {
  const secret = newToken("address");
  const minted = {
    id: newId("addr"),
    address: formatAddress({ secret, relay: publicOrigin(relay) }),
  };
  const label = parse(Name, given, "label");
  await addressRows.insert(tx, {
    id: minted.id,
    account_id: person.accountId,
    hash: hashOf(secret),
    label,
    created_at: Date.now(),
  });
  await record(tx, person.accountId, "address_created", label);
  return minted;
}

export const mintAddress = (relay: Relay, person: Person, label: string): Promise<MintedAddress> =>
  relay.store.write(lockOf(person), async (tx) => {
    const live = (await addressRows.of(tx, person.accountId)).filter(
      ({ revoked_at }) => revoked_at === null,
    );
    if (live.length >= MAX_ADDRESSES) throw refusal("too_many_addresses", MAX_ADDRESSES);
    return insertAddress(relay, tx, person, label);
  });

export const listAddresses = ({ store }: Relay, { accountId }: Person): Promise<Address[]> =>
  store.read((db) => addressRows.of(db, accountId));

async function addressOf(tx: Db, { accountId }: Person, id: string): Promise<Address> {
  const address = await addressRows.by(tx, "id", id);
  if (address?.account_id !== accountId) throw refusal("not_found");
  return address;
}

/** Also ends every thread that began through it. */
export const revokeAddress = ({ store }: Relay, person: Person, id: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const { label, revoked_at, paused_at } = await addressOf(tx, person, id);
    if (revoked_at !== null && paused_at === null) return;
    await addressRows.update(tx, id, { revoked_at: Date.now(), paused_at: null });
    await record(tx, person.accountId, "address_revoked", label);
  });

/** Turns an address that a restore or an import paused back on, with its contacts and threads. */
export const resumeAddress = ({ store }: Relay, person: Person, id: string): Promise<void> =>
  store.write(lockOf(person), async (tx) => {
    const { label, revoked_at, paused_at } = await addressOf(tx, person, id);
    if (revoked_at === null) return;
    if (paused_at === null) throw refusal("address_revoked");
    await addressRows.update(tx, id, { revoked_at: null, paused_at: null });
    await record(tx, person.accountId, "address_resumed", label);
  });

/** An address as someone typed or pasted it. */
export function readAddress(text: string): GivenAddress {
  const address = parsePastedAddress(text);
  if (address) return address;
  if (tokenKind(text.trim()) === "agent") throw new ApiError("wrong_token_kind");
  const detail =
    "address: must be agc_buzon_ followed by letters and digits, whole, and then @ and its relay if it names one.";
  throw new ApiError("invalid_request", {
    detail,
    faults: [{ code: "invalid", path: ["address"] }],
  });
}

/** One of this relay's addresses, unless it is unknown, revoked or of a disabled account. */
export const findAddress = (db: Db, secret: string): Promise<LiveAddress | undefined> =>
  addressRows.live.hash(db, { value: hashOf(secret) });
