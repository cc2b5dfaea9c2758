import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { postgresFolder } from "../../../test/support/programs.js";
import { deleteAccount } from "../src/accounts/deletion.js";
import { addAccount } from "../src/accounts/joining.js";
import { backUp } from "../src/backup/backup.js";
import { restore } from "../src/backup/restore.js";
import { listAccounts, setDisabled } from "../src/identity/accounts.js";
import { authenticate } from "../src/identity/agent-access.js";
import { mintAgentToken, revokeAgentToken, setSendSetting } from "../src/identity/grants.js";
import { mintAddress, revokeAddress } from "../src/mail/addresses.js";
import { blockSender } from "../src/mail/blocks.js";
import { addContact, listContacts, removeContact } from "../src/mail/contacts.js";
import { discardDraft } from "../src/mail/drafts.js";
import { withdrawCard } from "../src/mail/sent.js";
import { settingsFrom } from "../src/settings.js";
import { DATABASES, postgres, sqlite } from "./databases.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
import { instance, later, world } from "./world.js";

async function backupOf(env) {
  const file = join(tempFolder(), "relay.backup");
  await backUp(settingsFrom(env), file);
  return file;
}

const works = async ({ api }, token) => (await api("/unread", { token })).status === 200;
const signsIn = async ({ origin }, name, password) =>
  (await visitor([origin]).post("/sign-in", { name, password })).to === "/";

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("revives nothing that the replaced database had ended, and ends nothing else", async () => {
    const made = await world(await empty());
    const { relay, origin, env, leave, post, inboxOf, sentOf, ana, ben, eve } = made;
    const [browser, bens] = [await signedIn([origin], ana), await signedIn([origin], ben)];
    const [gone, off] = [await addAccount(relay, "Gone"), await addAccount(relay, "Off")];
    const laptop = await mintAgentToken(relay, ana.person, "laptop");
    const door = await mintAddress(relay, ben.person, "door");
    await addContact(relay, ana.person, { name: "eve", address: eve.address });
    const [fromEve, regretted] = [await leave(eve, ben), await leave(ana, ben)];
    const draft = await leave(ana, ben, { confirmation: "unanswered" });
    const file = await backupOf(env);

    await revokeAgentToken(relay, ana.person, laptop.id);
    await revokeAddress(relay, ben.person, door.id);
    await blockSender(relay, ben.person, fromEve);
    await setDisabled(relay, "Off", true);
    await removeContact(relay, ana.person, "eve");
    await withdrawCard(relay, ana.person, regretted);
    await discardDraft(relay, ana.person, draft);
    await setSendSetting(relay, ana.person, ana.agent.grantId, "web");
    await inboxOf(ben);
    await browser.post("/account/password", { current: PASSWORD, password: "another long one" });
    const newer = await addAccount(relay, "Newer");
    for (const { agentToken } of [gone, newer])
      await deleteAccount(relay, await authenticate(relay, agentToken));

    const restored = await restore(settingsFrom(env), file, { force: true });
    expect(restored).toMatchObject({ accounts: 4, ended: 0, signIns: [] });
    for (const token of [laptop.token, gone.agentToken, off.agentToken])
      expect(await works(made, token)).toBe(false);
    expect((await post(undefined, { address: door.address })).code).toBe("address_refused");
    expect((await post(eve, { address: ben.address })).code).toBe("address_refused");
    expect(await signsIn(made, "Ana", PASSWORD)).toBe(false);
    expect(await signsIn(made, "Ana", "another long one")).toBe(true);
    expect([await bens.isSignedIn(), await ben.isMarked()]).toEqual([true, true]);
    expect(await listContacts(relay, ana.person)).toEqual(["ben"]);
    expect((await sentOf(ana)).map(({ state }) => state)).toEqual(["discarded", "withdrawn"]);
    expect(await inboxOf(ben, "query=text")).toMatchObject({ unread: 1, cards: [{ id: fromEve }] });
    expect((await post(ana, { contact: "ben" })).json.held).toBe("web_approval");
    expect((await listAccounts(relay)).map(({ name }) => name).join()).toBe("Ana,Ben,Eve,Off");
    for (const name of ["Gone", "Newer"])
      await expect(addAccount(relay, name)).rejects.toMatchObject({ code: "name_taken" });
    const asMove = restore(settingsFrom(env), file, { force: true, move: true });
    await expect(asMove).rejects.toMatchObject({ code: "database_in_use" });
  });

  test("ends every credential when the database is gone, and lets people back in", async () => {
    const { relay, origin, env, leave, ana, ben, eve } = await world(await empty());
    const origins = [origin];
    const browser = await signedIn(origins, ben);
    await leave(ana, ben, { title: "Kept" });
    const door = await mintAddress(relay, ben.person, "door");
    await revokeAddress(relay, ben.person, door.id);
    await setDisabled(relay, "Eve", true);
    const into = await empty();
    const { stdout } = await run(binOf("relay"), ["restore", await backupOf(env)], { env: into });
    const links = Object.fromEntries(
      [...stdout.matchAll(/(\w+)\t(\S+)/g)].map((line) => line.slice(1)),
    );
    expect(Object.keys(links)).toEqual(["Ana", "Ben"]);

    const restored = await instance(into);
    origins[0] = restored.origin;
    await setDisabled(restored.relay, "Eve", false);
    for (const { token } of [ana, ben, eve]) expect(await works(restored, token)).toBe(false);
    expect(await browser.isSignedIn()).toBe(false);
    expect(await signsIn(restored, "Ben", PASSWORD)).toBe(false);
    expect((await visitor(origins).redeem(ana.signInUrl)).status).toBe(404);
    const body = { address: ben.address, title: "t", body: "b" };
    expect((await restored.api("/cards", { body })).code).toBe("address_refused");

    await browser.redeem(links.Ben);
    expect((await browser.get("/")).text).toMatch(/Turn your addresses back on.*Kept/s);
    expect((await browser.post(`/addresses/${door.id}/resume`)).problem).toMatch(/was revoked/);
    await browser.post(/\/addresses\/\w+\/resume/.exec((await browser.get("/addresses")).text)[0]);
    expect((await restored.api("/cards", { body })).status).toBe(201);
    const anas = await signedIn(origins, { signInUrl: links.Ana });
    await anas.post("/compose", { to: "ben", title: "Back again", body: "b" });
    expect((await browser.get("/")).text).toMatch(/^(?!.*Turn your).*Back again/s);
  });
});

it("does not take the word of a database that is older than the backup", async () => {
  const first = await world();
  await signedIn([first.origin], first.ana);
  await first.close();
  const copy = await sqlite();
  cpSync(first.env.RELAY_DATA_DIR, copy.RELAY_DATA_DIR, { recursive: true });
  later(1000);
  await mintAddress((await instance(first.env)).relay, first.ben.person, "later");
  const restored = await restore(settingsFrom(copy), await backupOf(first.env), { force: true });
  expect(restored.ended).toBe(3);
  expect(await works(await instance(copy), first.ana.token)).toBe(false);
});

it.skipIf(!postgresFolder)(
  "keeps every credential in a move to PostgreSQL, but not when that backup is used again",
  async () => {
    const { origin, env, close, ana, ben, eve } = await world();
    const origins = [origin];
    const browser = await signedIn(origins, ana);
    await close();
    const file = await backupOf(env);
    const into = { ...env, ...(await postgres()) };
    expect(await restore(settingsFrom(into), file)).toMatchObject({ accounts: 3, ended: 0 });
    const moved = await instance(into);
    origins[0] = moved.origin;
    const body = { address: ben.address, title: "t", body: "b" };
    expect((await moved.api("/cards", { token: ana.token, body })).status).toBe(201);
    expect([await browser.isSignedIn(), await signsIn(moved, "Ana", PASSWORD)]).toEqual([
      true,
      true,
    ]);
    expect((await visitor(origins).redeem(eve.signInUrl)).to).toBe("/");
    for (const again of [file, await backupOf(into)]) {
      const anew = settingsFrom({ ...env, ...(await postgres()) });
      expect((await restore(anew, again)).ended).toBe(3);
    }
  },
);
