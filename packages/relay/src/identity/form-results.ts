import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { refusal } from "../errors.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { formRows } from "./repository.js";
import { SESSION_LIFETIME_MS } from "./sessions.js";

// A form is claimed before it is acted on, and its result is kept, so that posting it again does
// nothing more. A result may hold a secret, so it is encrypted with what only that browser has.

const POLL_MS = 25;
const LONGEST_ACTION_MS = 30_000;
const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Neither part is ever stored. */
export interface FormKey {
  /** Stands for one form with one set of values. */
  ticket: string;
  /** Stands for the browser. */
  csrf: string;
}

export interface FormResult<Result> {
  result: Result;
  ageMs: number;
  /** Whether the account has posted another form since. */
  isSuperseded: boolean;
}

const derive = ({ secret }: Relay, purpose: "id" | "key", { ticket, csrf }: FormKey): Buffer =>
  createHmac("sha256", secret).update(`form ${purpose}:${ticket}:${csrf}`).digest();

const idOf = (relay: Relay, key: FormKey): string => derive(relay, "id", key).toString("base64url");

function seal(relay: Relay, key: FormKey, result: unknown): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, derive(relay, "key", key), nonce);
  const text = Buffer.concat([cipher.update(JSON.stringify(result)), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), text]).toString("base64url");
}

function unseal(relay: Relay, key: FormKey, sealed: string): unknown {
  const bytes = Buffer.from(sealed, "base64url");
  const decipher = createDecipheriv(
    CIPHER,
    derive(relay, "key", key),
    bytes.subarray(0, NONCE_BYTES),
  );
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  return JSON.parse(
    Buffer.concat([
      decipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)),
      decipher.final(),
    ]).toString(),
  );
}

/** What came of the form, once that is known. Undefined if it was never posted, or was refused. */
export async function formResult<Result>(
  relay: Relay,
  key: FormKey,
): Promise<FormResult<Result> | undefined> {
  for (; ; await sleep(POLL_MS)) {
    const row = await relay.store.read((db) => formRows.byId(db, idOf(relay, key)));
    if (!row) return undefined;
    const ageMs = Date.now() - row.created_at;
    if (row.sealed) {
      const isSuperseded = await relay.store.read((db) => formRows.hasLater(db, row));
      return { result: unseal(relay, key, row.sealed) as Result, ageMs, isSuperseded };
    }
    // Its instance died between the claim and the result.
    if (ageMs > LONGEST_ACTION_MS || relay.stopping.signal.aborted)
      throw refusal("outcome_unknown");
  }
}

/** Runs `act` unless the form was posted before, on any instance. A refusal frees the form again. */
export async function actOnce<Result>(
  relay: Relay,
  key: FormKey,
  accountId: string | undefined,
  act: () => Promise<Result>,
): Promise<FormResult<Result>> {
  const id = idOf(relay, key);
  const write = <T>(work: (tx: Db) => Promise<T>): Promise<T> =>
    relay.store.write({ names: [id] }, work);
  const now = Date.now();
  const row = {
    id,
    account_id: accountId ?? null,
    sealed: null,
    created_at: now,
    expires_at: now + SESSION_LIFETIME_MS,
  };
  if (!(await write((tx) => formRows.claim(tx, row))))
    return (await formResult<Result>(relay, key)) ?? actOnce(relay, key, accountId, act);
  const result = await act().catch(async (error) => {
    await write((tx) => formRows.delete(tx, id)).catch(() => {});
    throw error;
  });
  // The thing is done, even if that cannot be recorded.
  await write((tx) => formRows.finish(tx, id, seal(relay, key, result))).catch(() => {});
  return { result, ageMs: 0, isSuperseded: false };
}
