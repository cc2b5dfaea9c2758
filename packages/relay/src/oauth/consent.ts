import { Name, newToken } from "@mcp-cards/mailbox-protocol";
import { parse, refusal } from "../errors.js";
import { hashOf, lockOf, type Person } from "../identity/callers.js";
import { parseSendSetting, requireRoomForGrant } from "../identity/grants.js";
import { grantRows } from "../identity/repository.js";
import { requireSignedIn, type Session } from "../identity/sessions.js";
import type { Relay } from "../relay.js";
import type { Db } from "../storage/schema.js";
import { LIFETIMES_MS } from "./limits.js";
import { responseUrl } from "./redirects.js";
import { clientRows, codeRows } from "./repository.js";
import type { HostRequest } from "./requests.js";

// Consent makes only a code. The grant is made when the host redeems it, so the Agents page never
// lists a host that did not finish.

export type Progress =
  | { step: "unanswered" }
  | { step: "approved"; codeHash: string }
  | { step: "connected"; name: string };

async function progressIn(db: Db, { accountId }: Person, requestHash: string): Promise<Progress> {
  const code = await codeRows.byRequest(db, accountId, requestHash);
  if (code && !code.grant_id && code.expires_at > Date.now())
    return { step: "approved", codeHash: code.hash };
  const grant = code?.grant_id ? await grantRows.by(db, "id", code.grant_id) : undefined;
  return grant?.revoked_at === null
    ? { step: "connected", name: grant.name }
    : { step: "unanswered" };
}

export const progressOf = (
  { store }: Relay,
  person: Person,
  requestHash: string,
): Promise<Progress> => store.read((db) => progressIn(db, person, requestHash));

/** Takes back an earlier answer from another tab, unless the host has used it. */
async function withdrawAnswer(tx: Db, person: Person, { hash }: HostRequest): Promise<void> {
  if ((await progressIn(tx, person, hash)).step === "connected") throw refusal("already_connected");
  const earlier = await codeRows.byRequest(tx, person.accountId, hash);
  if (earlier) await codeRows.delete(tx, earlier.hash);
}

/** Where the browser takes the answer. */
export interface Outcome {
  url: string;
  codeHash?: string;
}

export async function decline(
  relay: Relay,
  person: Person,
  request: HostRequest,
): Promise<Outcome> {
  await relay.store.write(lockOf(person), (tx) => withdrawAnswer(tx, person, request));
  const denied = { error: "access_denied", error_description: "The person cancelled." };
  return { url: responseUrl(relay.origin, request, request.fault ?? denied) };
}

export async function approve(
  relay: Relay,
  { person, hash: session_hash }: Session,
  request: HostRequest,
  chosen: { name: string; setting: string },
): Promise<Outcome> {
  if (request.fault) throw refusal("faulty_request", request.fault.error_description);
  const name = parse(Name, chosen.name, "name");
  const setting = parseSendSetting(chosen.setting);
  const { client, redirectUri } = request;
  const code = newToken("agent");
  await relay.store.write(lockOf(person), async (tx) => {
    await requireSignedIn(tx, person);
    await withdrawAnswer(tx, person, request);
    await requireRoomForGrant(tx, person);
    await clientRows.markUsed(tx, client.id, Date.now() + LIFETIMES_MS.usedClient);
    await codeRows.insert(tx, {
      hash: hashOf(code),
      account_id: person.accountId,
      session_hash,
      request_hash: request.hash,
      client_id: client.id,
      redirect_uri: redirectUri,
      challenge: request.challenge,
      name,
      setting,
      grant_id: null,
      expires_at: Date.now() + LIFETIMES_MS.code,
    });
  });
  return { url: responseUrl(relay.origin, request, { code }), codeHash: hashOf(code) };
}
