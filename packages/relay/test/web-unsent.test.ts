import { expect, it, vi } from "vitest";
import { deleteAccount } from "../src/accounts/deletion.js";
import { ApiError } from "../src/errors.js";
import { setDisabled } from "../src/identity/accounts.js";
import { addContact, removeContact } from "../src/mail/contacts.js";
import { PASSWORD, signedIn, visitor } from "./visitor.js";
import { idIn, later, world } from "./world.js";

const CONTENT = { title: "Plan", body: '\n"Two" <b>\nlines', context: "Why" };
const CARD = { ...CONTENT, key: "k", to: "ben", kind: "request", due: "2031-01-01" };
const TYPED = { ...CARD, rows: "1", name0: "log", text0: "a\nb" };

const ENTITIES = { quot: '"', lt: "<", gt: ">", "#39": "'", amp: "&" };
const plain = (text) => text.replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]);

/** Submits the form that holds the card, as it stands on the page. */
function submit(browser, { text }, more) {
  const form = text.split("<form").find((one) => one.includes('name="key"'));
  const controls =
    /name="(\w+)"(?:[^>]* value="([^"]*)"|[^>]*>\n([^<]*)<\/textarea|[^>]*><option.*?"(\w+)" selected)/g;
  const fields = [...form.replace(/<button.*/s, "").matchAll(controls)].map(
    ([, name, ...value]) => [name, plain(value.join(""))],
  );
  const [, action] = /action="([^"]+)/.exec(form);
  return browser.request(action, { ...Object.fromEntries(fields), ...more });
}

it.each(["session", "cookie"])(
  "keeps a card through a sign-in when the %s is gone",
  async (gone) => {
    const { origin, api, inboxOf, ana, ben } = await world();
    const first = await signedIn([origin], ana);
    const csrf = await first.csrf();
    later(31 * 24 * 3_600_000);
    const browser = gone === "cookie" ? visitor([origin]) : first;
    const asked = await browser.request("/compose", { ...TYPED, csrf });
    expect([asked.status, asked.problem]).toEqual([403, expect.stringMatching(/sign-in ended/)]);
    const wrong = await submit(browser, asked, { name: "Ana", password: "not the password" });
    const back = await submit(browser, wrong, { name: "Ana", password: PASSWORD });
    expect(wrong.text + back.text).not.toMatch(/not the password|horse|<b>|"\/language"/);
    expect((await inboxOf(ben)).cards).toEqual([]);
    const { to } = await submit(browser, back);
    const { json } = await api(`/cards/${idIn(to)}/read`, { token: ben.token, method: "POST" });
    expect(json).toMatchObject({
      card: { kind: "request", due: "2031-01-01" },
      content: { ...CONTENT, attachments: [{ name: "log", text: "a\nb" }] },
    });
  },
);

it("keeps a reply after a new sign-in in another tab, and sends it only on the next click", async () => {
  const { origin, leave, inboxOf, ana, ben } = await world();
  const browser = await signedIn([origin], ana);
  const [id, csrf] = [await leave(ben, ana), await browser.csrf()];
  await browser.post("/account/password", { current: PASSWORD, password: PASSWORD });
  const kept = await browser.request(`/cards/${id}`, { ...TYPED, csrf });
  expect([kept.status, (await inboxOf(ben)).cards]).toEqual([403, []]);
  await submit(browser, kept);
  expect((await inboxOf(ben)).cards).toMatchObject([{ title: "Plan", reply_to: id }]);
});

it("keeps a card while the database is away", async () => {
  const { origin, relay, inboxOf, ana, ben } = await world();
  const browser = await signedIn([origin], ana);
  const csrf = await browser.csrf();
  const away = vi.spyOn(relay.store, "read").mockRejectedValue(new ApiError("storage_unavailable"));
  const kept = await browser.request("/compose", { ...TYPED, csrf });
  away.mockRestore();
  expect(kept.status).toBe(503);
  await submit(browser, kept);
  expect((await inboxOf(ben)).cards).toMatchObject([{ title: "Plan" }]);
});

it("shows the text when the thread or the account is gone", async () => {
  const { origin, relay, leave, ana, ben, eve } = await world();
  const browser = await signedIn([origin], ana);
  const [withdrawn, deleted] = [await leave(ana, ben), await leave(ana, eve)];
  await browser.post(`/cards/${withdrawn}/withdraw`);
  await deleteAccount(relay, eve.person);
  for (const id of [withdrawn, deleted])
    expect((await browser.post(`/cards/${id}`, TYPED)).text).toContain("lines</textarea>");
  await setDisabled(relay, "Ana", true);
  expect((await browser.post("/compose", TYPED)).text).toMatch(/What you wrote.*lines.*log/s);
  expect((await browser.post("/addresses", { label: "x" })).to).toBe("/sign-in?done=ended");
});

it("aims a kept card only at a card's form, and at no other contact", async () => {
  const { origin, relay, ana, eve } = await world();
  const browser = await signedIn([origin], ana);
  const forged = await browser.request("/sign-in", { ...TYPED, next: "/drafts/card_a/approve" });
  expect(forged.text).not.toContain('action="/drafts');
  expect((await browser.get("/cards/card_a?key=k&body=Planted")).text).not.toContain("<textarea");
  const foreign = visitor([origin], { "sec-fetch-site": "cross-site" });
  expect((await foreign.request("/compose", TYPED)).headers.get("set-cookie")).toBe(null);
  await addContact(relay, ana.person, { name: "eve", address: eve.address });
  await removeContact(relay, ana.person, "ben");
  expect((await browser.post("/compose", TYPED)).text).toMatch(/name="to"[^>]*><option value=""/);
});
