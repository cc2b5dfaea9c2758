import { randomInt } from "node:crypto";
import { domainToASCII } from "node:url";
import { newId } from "@mcp-cards/mailbox-protocol";
import * as z from "zod";
import { refusal } from "../errors.js";
import { record } from "../identity/activity.js";
import { hashOf, lockOf, type Person } from "../identity/callers.js";
import { requireSignedIn } from "../identity/sessions.js";
import { TRANSLATORS } from "../messages/translators.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { dropChannel, type Locale, newChannel, startChannel } from "./channels.js";
import { type Outcome, outcomeOf, recordOutcome } from "./delivery.js";
import { useLimits } from "./limits.js";
import { type Channel, channelRows } from "./repository.js";
import { isVerified } from "./schedule.js";
import { canMail, sendMail } from "./smtp.js";

// An account has one verified address, which stays until the next is verified. A code works only
// where its account is signed in, so whoever gets a mistyped address's mail can do nothing with it.

const CODE_DIGITS = 8;
const CODE_LIFETIME_MS = 3_600_000;
const MAX_ADDRESS = 254;

const Address = z.email({ pattern: z.regexes.html5Email }).max(MAX_ADDRESS);

/** One address, also as it is copied from a mail program: `Ana <ana@example.com>`, or a mailto: link. */
export function emailIn(typed: string): string {
  const text = typed.length <= 2 * MAX_ADDRESS ? typed.trim() : "";
  const bare = /^[^<>@]*<([^<>]*)>$/.exec(text)?.[1] ?? text.replace(/^mailto:/i, "");
  const [, local, domain = ""] = /^([^@]+)@([\p{L}\p{M}\p{N}.-]+)$/u.exec(bare) ?? [];
  const address = Address.safeParse(`${local}@${domainToASCII(domain)}`).data;
  if (!address || !domain.includes(".")) throw refusal("bad_email");
  return address;
}

export const addressHash = (address: string): string => hashOf(address.toLowerCase());

export function requireMail(relay: Relay): void {
  if (!canMail(relay)) throw refusal("no_smtp");
}

const addressesOf = async (db: Db, { accountId }: Person): Promise<Channel[]> =>
  (await channelRows.of(db, [accountId])).filter(({ kind }) => kind === "email");

/** Mails a code to an address. The person must have just given their password. */
export async function proposeAddress(
  relay: Relay,
  person: Person,
  locale: Locale,
  address: string,
): Promise<Outcome> {
  const channel = newChannel(person, locale, {
    kind: "email",
    label: address,
    target: address,
    target_hash: addressHash(address),
  });
  const known = await relay.store.read((db) => addressesOf(db, person));
  if (known.some((one) => isVerified(one) && one.target_hash === channel.target_hash))
    throw refusal("email_verified_already");
  return mailCode(relay, person, channel, async (tx, code) => {
    for (const other of await addressesOf(tx, person))
      if (!isVerified(other)) await dropChannel(tx, other);
    await channelRows.insert(tx, { ...channel, ...code });
  });
}

/** Mails a new code to an address that waits for one. The old code ends. */
export const resendCode = (relay: Relay, person: Person, channel: Channel): Promise<Outcome> =>
  mailCode(relay, person, channel, async (tx, code) => {
    const current = await channelRows.byId(tx, channel.id);
    if (!current) throw refusal("channel_gone");
    if (isVerified(current)) throw refusal("email_verified_already");
    await channelRows.update(tx, channel.id, code);
  });

async function mailCode(
  relay: Relay,
  person: Person,
  channel: Channel,
  save: (tx: Db, code: Pick<Channel, "code_hash" | "code_expires_at">) => Promise<void>,
): Promise<Outcome> {
  const { store, origin } = relay;
  requireMail(relay);
  await useLimits(relay, {
    "codes from account": person.accountId,
    // Tags and dots can lead many addresses to one mailbox.
    "codes to address": addressHash(channel.target.replace(/\+[^@]*|\.(?=.*@)/g, "")),
    "codes from relay": "",
  });
  const code = String(randomInt(10 ** CODE_DIGITS)).padStart(CODE_DIGITS, "0");
  await store.write(lockOf(person), async (tx) => {
    await requireSignedIn(tx, person);
    await save(tx, { code_hash: hashOf(code), code_expires_at: Date.now() + CODE_LIFETIME_MS });
  });
  // It may reach a stranger, so it holds no word that the person chose, not even their name.
  const t = TRANSLATORS[channel.language];
  const mail = {
    id: newId("msg"),
    to: channel.target,
    subject: t("message.verify_subject"),
    paragraphs: t("message.verify", `${origin}/notices#${code}`, code),
  };
  const failure = await outcomeOf(sendMail(relay, mail));
  await store.write(lockOf(person), (tx) => recordOutcome(tx, channel, failure));
  return failure;
}

/** Takes the code, or the link that ends in it. The new address keeps the old one's choices. */
export async function verifyAddress(relay: Relay, person: Person, typed: string): Promise<void> {
  const code = typed.slice(typed.lastIndexOf("#") + 1).replace(/\D/g, "");
  await useLimits(relay, { "guesses of account": person.accountId });
  await relay.store.write(lockOf(person), async (tx) => {
    await requireSignedIn(tx, person);
    const addresses = await addressesOf(tx, person);
    const [old, next] = [addresses.find(isVerified), addresses.find((one) => !isVerified(one))];
    if (!next) throw refusal("no_email_waiting");
    if (next.code_hash !== hashOf(code) || (next.code_expires_at ?? 0) < Date.now())
      throw refusal("wrong_email_code");
    if (old) await dropChannel(tx, old);
    const { on_cards, on_drafts, on_due, with_titles } = old ?? next;
    const choices = { on_cards, on_drafts, on_due, with_titles };
    await channelRows.update(tx, next.id, { ...choices, code_hash: null, code_expires_at: null });
    await startChannel(tx, next);
    await record(tx, person.accountId, "email_verified", next.label);
  });
}
