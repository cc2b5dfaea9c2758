import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { binOf, run } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { exportAccount } from "../src/accounts/export.js";
import { readExport } from "../src/accounts/export-format.js";
import { importAccount } from "../src/accounts/import.js";
import { addAccount } from "../src/accounts/joining.js";
import { authenticate } from "../src/identity/agent-access.js";
import { personOf } from "../src/identity/callers.js";
import { resumeAddress } from "../src/mail/addresses.js";
import { blockSender } from "../src/mail/blocks.js";
import { discardDraft } from "../src/mail/drafts.js";
import { readCard, resolveCard } from "../src/mail/reading.js";
import { withdrawCard } from "../src/mail/sent.js";
import { expireCards } from "../src/workers/retention.js";
import { DATABASES } from "./databases.js";
import { signedIn } from "./visitor.js";
import { instance, later, world } from "./world.js";

const RELEASED = join(import.meta.dirname, "fixtures/0.1.0/export.json");

async function exportOf(relay, person, name) {
  let text = "";
  for await (const chunk of await exportAccount(relay, { person, name }, "test")) text += chunk;
  return text;
}

function saved(text, encoding) {
  const file = join(tempFolder(), "cards.json");
  writeFileSync(file, text, encoding);
  return file;
}

async function imported(relay, text, name) {
  const made = await importAccount(relay, readExport(saved(text)), name);
  return {
    ...made,
    token: made.agentToken,
    person: personOf((await authenticate(relay, made.agentToken)).accountId),
  };
}

async function busyWorld(env) {
  const made = await world(env);
  const { relay, leave, post, ana, ben, eve } = made;
  const asked = (
    await post(ana, {
      contact: "ben",
      title: "Facturas",
      due: "2031-01-01",
      attachments: [{ name: "a", text: "发布" }],
    })
  ).json.id;
  await readCard(relay, ben.person, asked);
  const answer = (await post(ben, { reply_to: asked })).json.id;
  await readCard(relay, ana.person, answer);
  await resolveCard(relay, ana.person, answer);
  await leave(undefined, ana);
  await leave(ana, ana);
  await blockSender(relay, ana.person, await leave(eve, ana));
  await withdrawCard(relay, ana.person, await leave(ana, ben));
  await discardDraft(relay, ana.person, await leave(ana, ben, { confirmation: "unanswered" }));
  await leave(ana, ben, { confirmation: "unanswered" });
  return { ...made, answer };
}

describe.for(DATABASES)("on $name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test("moves accounts to another relay whole, where their contacts work again", async () => {
    const { relay, ana, ben } = await busyWorld(await empty());
    const text = await exportOf(relay, ana.person, "Ana");
    const before = JSON.parse(text);
    expect(before.cards[1]).toMatchObject({
      read_at: expect.any(String),
      resolved_at: expect.any(String),
    });
    const target = await instance(await empty());
    await addAccount(target.relay, "Eve");
    const moved = await imported(target.relay, text);
    expect(moved).toMatchObject({ cards: 8, unreachable: ["ben"], notBlocked: [] });

    const after = JSON.parse(await exportOf(target.relay, moved.person, "Ana"));
    const comparable = ({ cards, contacts, blocked }) => [
      cards.map(({ address_id, ...card }) => card),
      contacts,
      blocked,
    ];
    expect(comparable(after)).toEqual(comparable(before));
    expect(after.activity.slice(-before.activity.length)).toEqual(before.activity);
    expect((await target.api("/unread", { token: ana.token })).status).toBe(401);
    expect((await target.api("/unread", { token: moved.token })).json).toEqual({ unread: 3 });

    const bens = await imported(target.relay, await exportOf(relay, ben.person, "Ben"));
    const send = () =>
      target.api("/cards", {
        token: moved.token,
        body: { contact: "ben", title: "Hi", body: "b" },
      });
    expect((await send()).code).toBe("address_refused");
    await resumeAddress(target.relay, bens.person, ben.addressId);
    expect((await send()).status).toBe(201);
    const browser = await signedIn([target.origin], moved);
    expect((await browser.get("/?q=factura")).text).toMatch(/Ben.*Facturas/s);
    for (const { id, state } of before.cards)
      expect((await browser.get(`/${state === "held" ? "drafts" : "cards"}/${id}`)).status).toBe(
        state === "discarded" ? 404 : 200,
      );
  });

  test("imports an export of 0.1.0 with the command", async () => {
    const env = await empty();
    const { stdout } = await run(
      binOf("relay"),
      ["account", "import", RELEASED, "--name", "Anna", "--json"],
      { env },
    );
    const { agentToken, name, unreachable } = JSON.parse(stdout);
    expect([name, unreachable]).toEqual(["Anna", ["ben"]]);
    const { relay } = await instance(env);
    const after = JSON.parse(
      await exportOf(
        relay,
        await authenticate(relay, agentToken).then(({ accountId }) => personOf(accountId)),
        name,
      ),
    );
    const { cards } = JSON.parse(readFileSync(RELEASED, "utf8"));
    expect(cards.map(({ state }) => state)).toEqual(["unread", "resolved", "unread", "held"]);
    expect(after.cards).toMatchObject(
      cards.map(({ lapsed, sent_at, ...card }) => (card.mine ? { ...card, from: name } : card)),
    );
  });
});

it("lets an edited export reach nobody else's mail", async () => {
  const { relay, api, post, inboxOf, answer, ana, ben } = await busyWorld();
  const text = await exportOf(relay, ana.person, "Ana");
  const before = await inboxOf(ben, "status=all");
  const copy = await imported(relay, text, "Copy");
  expect(await inboxOf(ben, "status=all")).toEqual(before);
  expect(
    (await api(`/cards/${answer}/read`, { token: ben.token, body: {} })).json.thread_size,
  ).toBe(2);
  const { cards } = await inboxOf(copy, "status=resolved");
  expect((await post(copy, { reply_to: cards[0].id, confirmation: "approved" })).code).toBe(
    "reply_refused",
  );

  // On a new relay, someone claims the address that Ana's contact for Ben points to.
  const target = await instance(await DATABASES[0].empty());
  const thief = await imported(
    target.relay,
    text.replaceAll(ana.addressId, ben.addressId),
    "Thief",
  );
  await resumeAddress(target.relay, thief.person, ben.addressId);
  expect((await imported(target.relay, text)).unreachable).toEqual(["ben"]);
});

it("reads an export however an editor saved it, and names what is wrong with a bad one", async () => {
  const text = readFileSync(RELEASED, "utf8");
  const pretty = `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll("\n", "\r\n")}`;
  for (const encoding of ["utf8", "utf16le"])
    expect(readExport(saved(pretty, encoding))).toEqual(readExport(RELEASED));
  for (const [bad, words] of [
    ["", "not JSON"],
    [text.slice(0, -9), "cut short"],
    [text.replace(/"format": ?1/, '"format":9'), "newer relay"],
    [text.replace('"resolved"', '"lost"'), "cards.1.state"],
  ])
    expect(() => readExport(saved(bad))).toThrow(words);
  const { relay } = await world();
  await expect(imported(relay, text)).rejects.toMatchObject({ code: "name_taken" });
});

it("expires imported cards that were resolved, sent ones too", async () => {
  const { relay, leave, sentOf, ana, ben } = await world({ RELAY_RETENTION_DAYS: "1" });
  await resolveCard(relay, ben.person, await leave(ana, ben));
  const copy = await imported(relay, await exportOf(relay, ana.person, "Ana"), "Copy");
  expect(await sentOf(copy)).toHaveLength(1);
  later(2 * 86_400_000);
  await expireCards(relay);
  expect(await sentOf(copy)).toEqual([]);
});
