import { expect, it } from "vitest";
import { setSendSetting } from "../src/identity/grants.js";
import { signedIn } from "./visitor.js";
import { idIn, world } from "./world.js";

it("sends a long card with attachments once, however often the form is posted", async () => {
  const { origin, api, inboxOf, ana, ben } = await world();
  const browser = await signedIn([origin], ana);
  const body = "é line\r\n".repeat(50_000);
  const fields = { key: "k", to: "ben", title: "Long", body, kind: "request", due: "2001-01-01" };
  const more = await browser.post("/compose", { ...fields, body: "So far", attach: "1" });
  expect(more.text).toMatch(/So far<\/textarea>.*name="text0"/s);
  const whole = { ...fields, rows: "2", name0: "log", text0: "a\r\nb" };
  const [first, second] = [
    await browser.post("/compose", whole),
    await browser.post("/compose", whole),
  ];
  expect([second.to, (await inboxOf(ben)).cards.length]).toEqual([first.to, 1]);
  expect((await browser.get("/sent")).text).toMatch(/Lapsed.*Not picked up yet/s);
  const { json } = await api(`/cards/${idIn(first.to)}/read`, { token: ben.token, method: "POST" });
  expect(json.content).toMatchObject({
    body: body.replaceAll("\r", ""),
    attachments: [{ name: "log", text: "a\nb" }],
  });
  expect((await browser.get("/sent")).text).toContain("Picked up");
  expect((await browser.post(`/cards/${json.card.id}/withdraw`)).problem).toMatch(/picked up/);
});

it("gives a refused form back with its text, and the reason in the visitor's language", async () => {
  const { origin, ana, eve } = await world();
  const browser = await signedIn([origin], ana, { "accept-language": "fr, es-MX;q=0.8, en;q=0.5" });
  const refused = await browser.post("/compose", {
    key: "k",
    to: "ben",
    title: "x".repeat(201),
    body: "Mis palabras",
  });
  expect(refused.problem).toBe("El título supera los 200 caracteres.");
  expect(refused.text).toContain("Mis palabras</textarea>");
  const unnamed = { to: "ben", title: "t", body: "b", rows: "1", text0: "x", path0: "y" };
  expect((await browser.post("/compose", unnamed)).problem).toBe(
    "El nombre del adjunto 1 está en blanco. El adjunto 1 necesita un texto o una ruta, pero no ambos.",
  );
  const pasted = await browser.post("/contacts", { name: "eve", address: eve.token });
  expect([pasted.problem, pasted.text.includes(eve.token)]).toEqual([
    expect.stringMatching(/token de agente/),
    false,
  ]);
  await browser.post("/language", { language: "en" });
  for (const path of ["/contacts", "/token"]) {
    const fields = { name: "eve", contact: "eve", setting: "web", address: `${eve.address}'; x` };
    expect((await browser.post(path, fields)).problem).toMatch(/letters and digits/);
  }
  for (const path of ["/cards/%00", "/drafts/card_none", "/invitation/none"])
    expect((await browser.get(path)).status).toBe(404);
  expect((await browser.get("/?cursor=x")).status).toBe(400);
});

it("pages, searches, resolves and blocks, and reads only the card that is opened", async () => {
  const { origin, leave, post, sentOf, ana, ben } = await world();
  const browser = await signedIn([origin], ben);
  const oldest = await leave(ana, ben, { body: "About the zeppelin." });
  await Promise.all(Array.from({ length: 50 }, () => leave(undefined, ben)));
  const older = /rel="next" href="([^"]+)/.exec((await browser.get("/")).text)[1];
  expect((await browser.get(older.replaceAll("&amp;", "&"))).text.match(/card_\w+/g)).toEqual([
    oldest,
  ]);
  expect((await browser.get("/?q=Zeppelin")).text.match(/card_\w+/g)).toEqual([oldest]);
  await post(ana, { reply_to: oldest, body: "Still sealed." });
  expect((await browser.get(`/cards/${oldest}`)).text).not.toContain("Still sealed.");
  await browser.post(`/cards/${oldest}/resolve`);
  expect((await sentOf(ana)).map(({ state }) => state)).toEqual(["unread", "resolved"]);
  const unverified = (await browser.get(`/cards/${await leave(undefined, ben)}`)).text;
  expect(unverified).toMatch(/^(?!.*<textarea).*cannot be answered/s);
  await browser.post(`/cards/${oldest}/block`);
  expect((await post(ana, { contact: "ben" })).code).toBe("address_refused");
  await browser.post(`/blocks/${ana.person.accountId}/remove`);
  await browser.post(`/addresses/${ben.addressId}/revoke`);
  expect((await (await signedIn([origin], ana)).get("/contacts")).text).toContain(
    "no longer works",
  );
});

it("shows a draft's real recipient and hidden characters, whatever the agent claims", async () => {
  const { origin, relay, leave, inboxOf, ana, eve } = await world();
  const browser = await signedIn([origin], ana);
  await setSendSetting(relay, ana.person, ana.agent.grantId, "web");
  const id = await leave(ana, eve, {
    label: "ben",
    body: "a\u200bb",
    attachments: [{ name: "n", text: "Last words" }],
  });
  const { text } = await browser.get(`/drafts/${id}`);
  expect(text).toMatch(
    /^(?!.*<details).*To<\/span> <bdi>Eve<\/bdi>.*a&lt;U\+200B&gt;b.*Last words/s,
  );
  await browser.post(`/agents/${ana.agent.grantId}/revoke`);
  expect((await browser.post(`/drafts/${id}/approve`)).problem).toMatch(/was revoked/);
  expect((await inboxOf(eve)).cards).toEqual([]);
});

it("shows a draft's due time as it would leave", async () => {
  const { origin, relay, leave, ana, ben } = await world();
  await setSendSetting(relay, ana.person, ana.agent.grantId, "web");
  const due = "2031-01-01T10:00:42.123+05:30";
  const id = await leave(ana, ben, { due });
  expect((await (await signedIn([origin], ana)).get(`/drafts/${id}`)).text).toContain(`due ${due}`);
});

it("answers an unknown path with a page for a browser, and with JSON for a program", async () => {
  const { origin, api, ana } = await world();
  const browser = await signedIn([origin], ana, { accept: "text/html,*/*;q=0.8" });
  for (const path of ["/inbox", "/sent/", "/pair/approve", "/cards/a.b"]) {
    const { status, problem, headers } = await browser.get(path);
    expect([status, problem, headers.get("x-frame-options")]).toEqual([
      404,
      "There is no page here. Check that the link is whole.",
      "DENY",
    ]);
  }
  expect((await api("/nothing")).code).toBe("not_found");
});
