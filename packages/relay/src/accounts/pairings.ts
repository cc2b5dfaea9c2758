import { randomInt } from "node:crypto";
import { Name, type PairingStarted, type PairingState } from "@mcp-cards/mailbox-protocol";
import { ApiError, parse, refusal } from "../errors.js";
import { useAllowance } from "../rate-limit.js";
import type { Relay } from "../relay.js";
import type { Db, Row } from "../storage/schema.js";
import { record } from "./activity.js";
import { liveToken } from "./agent-access.js";
import { insertTokenHash, parseSendSetting, requireRoomForToken } from "./agent-tokens.js";
import { hashOf, type Person } from "./callers.js";
import type { Source } from "./networks.js";

// The machine makes its own token, which is worth nothing until a person enters the code. So the
// relay never holds a secret for it to collect, and any instance can answer any step.

const LIFETIME_SECONDS = 600;
const PER_MINUTE = 10;
// For all who cannot be told apart. It only bounds the table.
const SHARED_PER_MINUTE = 6000;
// No vowels, which could spell words, and no digits, which look like letters.
const LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

const fourLetters = (): string =>
  Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join("");

const codeHash = (code: string): string => hashOf(code.toUpperCase().replace(/[\s\p{Pd}]/gu, ""));

export async function startPairing(
  { store }: Relay,
  machine: Source & { token: string; name: string },
): Promise<PairingStarted> {
  const code = `${fourLetters()}-${fourLetters()}`;
  const token_hash = hashOf(machine.token);
  await store.write(async (tx) => {
    if (machine.network) await useAllowance(tx, `pairing:${machine.network}`, PER_MINUTE);
    if (machine.isShared) await useAllowance(tx, "pairing:shared", SHARED_PER_MINUTE);
    const known = tx.selectFrom("agent_tokens").select("id").where("hash", "=", token_hash);
    if (await known.executeTakeFirst()) throw new ApiError("token_refused");
    const now = Date.now();
    await tx
      .deleteFrom("pairings")
      .where((is) => is("expires_at", "<", now).or("token_hash", "=", token_hash))
      .execute();
    await tx
      .insertInto("pairings")
      .values({
        code_hash: codeHash(code),
        token_hash,
        name: machine.name,
        client: machine.ip,
        expires_at: now + LIFETIME_SECONDS * 1000,
      })
      .execute();
  });
  return { code, expires_in: LIFETIME_SECONDS };
}

/** A token whose code has expired is refused like any unknown one. */
export function pairingState({ store }: Relay, token: string): Promise<PairingState> {
  return store.read(async (db) => {
    if (await waiting(db, "token_hash", hashOf(token))) return { state: "waiting" };
    const { account_name } = await liveToken(db, "hash", hashOf(token));
    return { state: "paired", account: account_name };
  });
}

function waiting(
  db: Db,
  by: "code_hash" | "token_hash",
  hash: string,
): Promise<Row<"pairings"> | undefined> {
  return db
    .selectFrom("pairings")
    .selectAll()
    .where(by, "=", hash)
    .where("expires_at", ">", Date.now())
    .executeTakeFirst();
}

async function withCode(db: Db, code: string): Promise<Row<"pairings">> {
  const pairing = await waiting(db, "code_hash", codeHash(code));
  if (pairing) return pairing;
  const next = "Check it, or run the login command again for a new one.";
  throw refusal("code_refused", "No machine is waiting with that code.", next);
}

// A write of its own, since a wrong code must count too.
const countTry = ({ store }: Relay, { accountId }: Person): Promise<void> =>
  store.write((tx) => useAllowance(tx, `pairing:${accountId}`, PER_MINUTE));

export async function findPairing(
  relay: Relay,
  person: Person,
  code: string,
): Promise<Row<"pairings">> {
  await countTry(relay, person);
  return relay.store.read((db) => withCode(db, code));
}

export async function approvePairing(
  relay: Relay,
  person: Person,
  given: { code: string; name: string; setting: string },
): Promise<void> {
  const name = parse(Name, given.name, "name");
  const setting = parseSendSetting(given.setting);
  await countTry(relay, person);
  await relay.store.write(async (tx) => {
    const { token_hash, client } = await withCode(tx, given.code);
    await requireRoomForToken(tx, person);
    await tx.deleteFrom("pairings").where("token_hash", "=", token_hash).execute();
    await insertTokenHash(tx, person, { hash: token_hash, name, setting });
    await record(tx, person.accountId, "token_paired", `${name} · ${client}`);
  });
}
