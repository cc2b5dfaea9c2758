import { randomInt } from "node:crypto";
import { Name, type PairingStarted, type PairingState } from "@mcp-cards/mailbox-protocol";
import { ApiError, parse, refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { record } from "./activity.js";
import { authenticate, liveGrant } from "./agent-access.js";
import { hashOf, lockOf, type Person, personOf } from "./callers.js";
import { insertGrant, parseSendSetting, requireRoomForGrant, revokeOwnToken } from "./grants.js";
import type { Source } from "./networks.js";
import { useAllowance } from "./rate-limit.js";
import { grantRows, type Pairing, pairingRows } from "./repository.js";
import { requireSignedIn } from "./sessions.js";

// The machine makes its own token, which is worth nothing until a person enters the code and the
// machine then asks how it went. So the relay never holds a secret for it to collect, any instance
// can answer any step, and a machine that has given up is never paired.

const LIFETIME_SECONDS = 600;
// A machine that is waiting polls every second.
const MACHINE_ANSWERS_WITHIN_MS = 60_000;
const PER_MINUTE = 10;
// For all callers behind a proxy together. It only keeps the table from growing without limit.
const SHARED_PER_MINUTE = 6000;
// No vowels, which could spell words, and no digits, which look like letters.
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";
const PAIRINGS = "pairings";

const fourLetters = (): string =>
  Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join("");

const codeHash = (code: string): string => hashOf(code.toUpperCase().replace(/[\s\p{Pd}]/gu, ""));

export async function startPairing(
  { store }: Relay,
  machine: Source & { token: string; name: string },
): Promise<PairingStarted> {
  const code = `${fourLetters()}-${fourLetters()}`;
  const token_hash = hashOf(machine.token);
  await store.write({ names: [PAIRINGS] }, async (tx) => {
    if (machine.network) await useAllowance(tx, `pairing:${machine.network}`, PER_MINUTE);
    if (machine.isShared) await useAllowance(tx, "pairing:shared", SHARED_PER_MINUTE);
    if (await grantRows.by(tx, "hash", token_hash)) throw new ApiError("token_refused");
    await pairingRows.delete(tx, token_hash);
    await pairingRows.insert(tx, {
      code_hash: codeHash(code),
      token_hash,
      name: machine.name,
      client: machine.ip,
      expires_at: Date.now() + LIFETIME_SECONDS * 1000,
    });
  });
  return { code, expires_in: LIFETIME_SECONDS };
}

/** Answers the machine's poll, and completes an approved pairing. An expired one is refused. */
export async function pairingState({ store }: Relay, token: string): Promise<PairingState> {
  const hash = hashOf(token);
  const find = (db: Db): Promise<Pairing | undefined> => pairingRows.live(db, "token_hash", hash);
  const pairing = await store.read(find);
  if (pairing && !pairing.account_id) return { state: "waiting" };
  if (pairing) {
    await store.write({ accounts: [pairing.account_id], names: [PAIRINGS] }, async (tx) => {
      const { account_id, name, setting, client } = pairing;
      if (!account_id || !setting || (await find(tx))?.account_id !== account_id) return;
      await pairingRows.delete(tx, hash);
      await insertGrant(tx, personOf(account_id), { hash, name, setting, origin: "pairing" });
      await record(tx, account_id, "token_paired", `${name} · ${client}`);
    });
  }
  const { account_name } = await store.read((db) => liveGrant(db, "hash", hash));
  return { state: "paired", account: account_name };
}

/** The machine gives up its code, or else its token. */
export async function endPairing(relay: Relay, token: string | undefined): Promise<void> {
  const { store } = relay;
  const hash = hashOf(token ?? "");
  const isWaiting = await store.read((db) => pairingRows.live(db, "token_hash", hash));
  if (isWaiting && (await store.write({ names: [PAIRINGS] }, (tx) => pairingRows.delete(tx, hash))))
    return;
  await revokeOwnToken(relay, await authenticate(relay, token));
}

async function withCode(db: Db, code: string): Promise<Pairing> {
  const pairing = await pairingRows.live(db, "code_hash", codeHash(code));
  if (!pairing || pairing.account_id) throw refusal("code_refused");
  return pairing;
}

// A write of its own, since a wrong code must count too.
const countTry = ({ store }: Relay, person: Person): Promise<void> =>
  store.write(lockOf(person), (tx) => useAllowance(tx, `pairing:${person.accountId}`, PER_MINUTE));

export async function findPairing(relay: Relay, person: Person, code: string): Promise<Pairing> {
  await countTry(relay, person);
  return relay.store.read((db) => withCode(db, code));
}

async function answer<T>(
  relay: Relay,
  person: Person,
  code: string,
  work: (tx: Db, pairing: Pairing) => Promise<T>,
): Promise<T> {
  await countTry(relay, person);
  return relay.store.write({ accounts: [person.accountId], names: [PAIRINGS] }, async (tx) =>
    work(tx, await withCode(tx, code)),
  );
}

/** Gives the handle that `pairingProgress` takes. */
export async function approvePairing(
  relay: Relay,
  person: Person,
  given: { code: string; name: string; setting: string },
): Promise<string> {
  const name = parse(Name, given.name, "name");
  const setting = parseSendSetting(given.setting);
  return answer(relay, person, given.code, async (tx, { token_hash }) => {
    await requireSignedIn(tx, person);
    await requireRoomForGrant(tx, person);
    const expires_at = Date.now() + MACHINE_ANSWERS_WITHIN_MS;
    await pairingRows.update(tx, token_hash, {
      account_id: person.accountId,
      name,
      setting,
      expires_at,
    });
    return token_hash;
  });
}

export const cancelPairing = (relay: Relay, person: Person, code: string): Promise<void> =>
  answer(relay, person, code, async (tx, { token_hash, name, client }) => {
    await pairingRows.delete(tx, token_hash);
    await record(tx, person.accountId, "pairing_cancelled", `${name} · ${client}`);
  });

export const pairingProgress = (
  { store }: Relay,
  { accountId }: Person,
  handle: string,
): Promise<"waiting" | "paired" | "ended"> =>
  store.read(async (db) => {
    if ((await pairingRows.live(db, "token_hash", handle))?.account_id === accountId)
      return "waiting";
    return (await grantRows.live.hash(db, { value: handle }))?.account_id === accountId
      ? "paired"
      : "ended";
  });
