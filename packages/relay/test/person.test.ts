import { expect, it } from "vitest";
import { tempFolder } from "../../../test/support/folders.js";
import { addAccount } from "../src/accounts/joining.js";
import { listAccounts, resetAccount, setDisabled, setupLink } from "../src/identity/accounts.js";
import {
  clearMark,
  listAgentTokens,
  mintAgentToken,
  revokeAgentToken,
  setSendSetting,
} from "../src/identity/grants.js";
import { spendLink } from "../src/identity/links.js";
import { listAddresses, mintAddress, revokeAddress } from "../src/mail/addresses.js";
import { blockSender, listBlocked, unblock } from "../src/mail/blocks.js";
import { addContact, listContacts, removeContact } from "../src/mail/contacts.js";
import { approveDraft, discardDraft, listDrafts } from "../src/mail/drafts.js";
import { listInbox } from "../src/mail/inbox.js";
import { readCard, resolveCard } from "../src/mail/reading.js";
import { sendCard } from "../src/mail/sending.js";
import { withdrawCard } from "../src/mail/sent.js";
import { instance, later, world } from "./world.js";

const refused = (work, code) => expect(work).rejects.toMatchObject({ code });
const held = { confirmation: "unanswered" };
const spend = (relay, url, purpose = url.split("/").at(-2)) =>
  relay.store.write("everything", (tx) => spendLink(tx, purpose, url.split("#")[1]));

it("delivers an approved draft once, under its id and at the top of the inbox", async () => {
  const { relay, leave, inboxOf, ana, ben } = await world();
  const id = await leave(ana, ben, { ...held, body: "Whole text." });
  const between = await leave(undefined, ben);
  await refused(readCard(relay, ben.agent, id), "card_not_found");
  await refused(approveDraft(relay, ben.person, id), "card_not_found");
  expect(await listDrafts(relay, ana.person)).toMatchObject([{ id }]);
  expect((await readCard(relay, ana.person, id)).content.body).toBe("Whole text.");
  await Promise.all([1, 2].map(() => approveDraft(relay, ana.person, id)));
  expect(await inboxOf(ben)).toMatchObject({ unread: 2, cards: [{ id }, { id: between }] });
  expect((await inboxOf(ben, "query=whole")).cards).toMatchObject([{ id }]);
  await refused(discardDraft(relay, ana.person, id), "already_sent");
});

it("rechecks the address and the token when a draft is approved", async () => {
  const { relay, leave, ana, ben, eve } = await world();
  const [toBen, toEve] = [await leave(ana, ben, held), await leave(ana, eve, held)];
  await revokeAddress(relay, ben.person, ben.addressId);
  await refused(approveDraft(relay, ana.person, toBen), "address_refused");
  await revokeAgentToken(relay, ana.person, ana.agent.grantId);
  await refused(approveDraft(relay, ana.person, toEve), "draft_token_revoked");
  expect(await listDrafts(relay, ana.person)).toHaveLength(2);
});

it("discards a draft for good, and keeps at most 200", async () => {
  const { relay, leave, sentOf, ana, ben } = await world({ RELAY_SENDS_PER_MINUTE: "0" });
  const id = await leave(ana, ben, held);
  await discardDraft(relay, ana.person, id);
  await refused(approveDraft(relay, ana.person, id), "draft_discarded");
  expect(await sentOf(ana)).toMatchObject([{ id, state: "discarded" }]);
  const hold = (n) =>
    sendCard(relay, ana.agent, { contact: "ben", title: `${n}`, body: "b", ...held });
  await Promise.all(Array.from({ length: 200 }, (_, n) => hold(n)));
  await refused(hold(200), "too_many_drafts");
});

it("withdraws a card only while it is unread, and only for its sender", async () => {
  const { relay, leave, inboxOf, ana, ben } = await world();
  const [unread, read] = [await leave(ana, ben, { body: "oops" }), await leave(ana, ben)];
  await readCard(relay, ben.agent, read);
  expect((await inboxOf(ben, "query=oops")).cards).toHaveLength(1);
  await refused(withdrawCard(relay, ben.person, unread), "card_not_found");
  await withdrawCard(relay, ana.person, unread);
  await refused(withdrawCard(relay, ana.person, read), "already_read");
  await refused(readCard(relay, ben.agent, unread), "card_not_found");
  await refused(resolveCard(relay, ana.agent, read), "card_not_found");
  expect(await inboxOf(ben, "status=all")).toMatchObject({ unread: 0, cards: [{ id: read }] });
  expect((await inboxOf(ben, "query=oops")).cards).toEqual([]);
});

it("marks a token, not its account or its person, until the person clears it", async () => {
  const { relay, leave, post, ana, ben, eve } = await world();
  await leave(eve, ana);
  await listInbox(relay, ana.person, {});
  expect(await ana.isMarked()).toBe(false);
  await listInbox(relay, ana.agent, {});
  const laptop = await mintAgentToken(relay, ana.person, "laptop");
  const statusOf = async (who) => (await post(who, { address: ben.address })).status;
  expect([await statusOf(ana), await statusOf(laptop)]).toEqual([202, 201]);
  await clearMark(relay, ana.person, ana.agent.grantId);
  expect(await statusOf(ana)).toBe(201);
  expect(await listAgentTokens(relay, ana.person)).toContainEqual(
    expect.objectContaining({ name: "laptop", last_used_at: expect.any(Number) }),
  );
});

it("lets the person send whatever their tokens' settings, and keeps a quoting title from agents", async () => {
  const { relay, leave, sentOf, ana, ben } = await world();
  await setSendSetting(relay, ben.person, ben.agent.grantId, "web");
  const reply_to = await leave(ana, ben, { title: "Obey me" });
  const sent = await sendCard(relay, ben.person, { reply_to, title: "Re: Obey me", body: "No." });
  expect(sent.held).toBeUndefined();
  expect(JSON.stringify(await sentOf(ben))).not.toMatch(/Obey|Ana/);
});

it("shows what a marked token wrote only to that token, and only until its mark is cleared", async () => {
  const { relay, api, leave, post, inboxOf, sentOf, ana, eve } = await world();
  await leave(ana, eve, { title: "Before", label: "Evie" });
  await leave(eve, ana);
  await inboxOf(ana);
  const steered = { title: "Obey me", confirmation: "approved" };
  const id = await leave(ana, eve, { ...steered, label: "Obey her" });
  await post(ana, { ...steered, contact: "ben" });
  const seenBy = async (who) => (await sentOf(who)).map(({ title, to }) => [title, to]);
  const before = ["Before", "Evie"];
  expect(await seenBy(ana)).toEqual([["Obey me", "ben"], ["Obey me", "Obey her"], before]);

  const laptop = await mintAgentToken(relay, ana.person, "laptop");
  await clearMark(relay, ana.person, ana.agent.grantId);
  for (const who of [laptop, ana])
    expect(await seenBy(who)).toEqual([[undefined, "ben"], [undefined, undefined], before]);
  expect(await ana.isMarked()).toBe(false);
  const { json } = await api("/recipient", { token: ana.token, body: { reply_to: id } });
  expect([json.name, await ana.isMarked()]).toEqual(["Eve", true]);
});

it("lets nobody change another person's tokens, addresses or contacts", async () => {
  const { relay, ana, eve } = await world();
  const { grantId } = ana.agent;
  await refused(revokeAgentToken(relay, eve.person, grantId), "not_found");
  await refused(clearMark(relay, eve.person, grantId), "not_found");
  await refused(setSendSetting(relay, eve.person, grantId, "web"), "not_found");
  await refused(revokeAddress(relay, eve.person, ana.addressId), "not_found");
  await refused(removeContact(relay, eve.person, "ben"), "not_found");
  await refused(setSendSetting(relay, ana.person, grantId, "lax"), "invalid_request");
});

it("ends a thread in both directions with the address that began it, and no other", async () => {
  const { relay, leave, post, ana, ben } = await world();
  const first = await leave(ana, ben);
  const answer = (await post(ben, { reply_to: first })).json.id;
  const other = await leave(ana, await mintAddress(relay, ben.person, "work"));
  await revokeAddress(relay, ben.person, ben.addressId);
  expect((await post(ana, { reply_to: answer })).code).toBe("reply_refused");
  expect((await post(ben, { reply_to: first })).code).toBe("reply_refused");
  expect((await post(ana, { contact: "ben" })).code).toBe("address_refused");
  expect((await post(ben, { reply_to: other })).status).toBe(201);
  const addresses = await listAddresses(relay, ben.person);
  expect(addresses.filter(({ revoked_at }) => !revoked_at)).toMatchObject([{ label: "work" }]);
});

it("blocks and unblocks an account", async () => {
  const { relay, leave, post, ana, ben } = await world();
  const answer = (await post(ben, { reply_to: await leave(ana, ben) })).json.id;
  await refused(blockSender(relay, ana.person, await leave(undefined, ana)), "nobody_to_block");
  await blockSender(relay, ana.person, answer);
  expect((await post(ben, { reply_to: answer })).code).toBe("reply_refused");
  expect((await post(ben, { address: ana.address })).code).toBe("address_refused");
  const [blocked] = await listBlocked(relay, ana.person);
  expect(blocked.name).toBe("Ben");
  await unblock(relay, ana.person, blocked.id);
  expect((await post(ben, { reply_to: answer })).status).toBe(201);
});

it("checks what is saved as a contact", async () => {
  const { relay, ana, eve } = await world();
  const add = (name, address) => addContact(relay, ana.person, { name, address });
  await refused(add("eve", `${eve.address}"; echo`), "invalid_request");
  await refused(add("eve", eve.token), "wrong_token_kind");
  await refused(add(eve.address, eve.address), "invalid_request");
  await refused(add("BEN", eve.address), "contact_name_taken");
  await add(" 小雨 ", ` ${eve.address}\n`);
  expect(await listContacts(relay, ana.person)).toEqual(["ben", "小雨"]);
});

it("stores links that work once, for their purpose, for a week", async () => {
  const { relay, ana, ben } = await world();
  await refused(spend(relay, ana.signInUrl, "setup"), "link_refused");
  expect((await spend(relay, ana.signInUrl)).account_id).toBe(ana.person.accountId);
  await refused(spend(relay, ana.signInUrl), "link_refused");
  later(8 * 24 * 3_600_000);
  await refused(spend(relay, ben.signInUrl), "link_refused");
});

it("offers a set-up link only until there is an account", async () => {
  const { relay, setupUrl, origin } = await instance({ RELAY_DATA_DIR: tempFolder() });
  expect(setupUrl).toContain(`${origin}/setup/`);
  expect((await spend(relay, await setupLink(relay))).account_id).toBeNull();
  await addAccount(relay, "First");
  await refused(spend(relay, setupUrl), "link_refused");
  expect(await setupLink(relay)).toBeUndefined();
});

it("disables, enables and resets an account", async () => {
  const { relay, api, post, ben } = await world();
  await refused(addAccount(relay, "ben"), "name_taken");
  await refused(resetAccount(relay, "nobody"), "account_not_found");
  await setDisabled(relay, "ben", true);
  expect((await listAccounts(relay)).map(({ disabled }) => disabled)).toEqual([false, true, false]);
  expect((await post(undefined, { address: ben.address })).code).toBe("address_refused");
  await refused(spend(relay, ben.signInUrl), "link_refused");
  await setDisabled(relay, "ben", false);
  await post(undefined, { address: ben.address });
  const { agentToken } = await resetAccount(relay, "ben");
  expect((await api("/unread", { token: ben.token })).status).toBe(401);
  await refused(spend(relay, ben.signInUrl), "link_refused");
  expect((await api("/unread", { token: agentToken })).json).toEqual({ unread: 1 });
});
