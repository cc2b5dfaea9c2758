import { mailboxFeatures } from "@mcp-cards/agent-card";
import { ERAS } from "@mcp-cards/core/testing";
import { describe, expect, it, vi } from "vitest";
import { agentMailbox } from "../src/http/agent-mailbox.js";
import { mintAgentToken, setSendSetting } from "../src/identity/grants.js";
import { addContact, removeContact } from "../src/mail/contacts.js";
import { clientOf, eventually, hostedAt, idIn, instance, later, world, YES } from "./world.js";

const card = { to: "ben", title: "Plan", body: "First line.\nSecond line." };
const never = () => new Promise(() => {});

async function scene({ marked, setting, ...options }) {
  const w = await world();
  if (setting) await setSendSetting(w.relay, w.ana.person, w.ana.agent.grantId, setting);
  if (marked) {
    // In a request of its own: the mark needs no session.
    await w.leave(w.eve, w.ana);
    await w.inboxOf(w.ana);
  }
  const agent = await w.agentOf(w.ana, options);
  const outcome = async () => ({
    arrived: (await w.inboxOf(w.ben)).cards.length,
    held: (await w.sentOf(w.ana)).filter(({ state }) => state === "held").length,
  });
  return { ...w, agent, outcome, send: (args) => agent.call("send_card", { ...card, ...args }) };
}

const SENT = { arrived: 1, held: 0 };
const HELD = { arrived: 0, held: 1 };
const NOTHING = { arrived: 0, held: 0 };

async function expectOutcome(s, expected) {
  const { text, isError } = await s.send();
  expect(isError).toBeFalsy();
  expect(await s.outcome()).toEqual(expected);
  expect(text).toMatch(expected === SENT ? /^Sent card_\w+ to "ben"/ : /^Not sent/);
  if (expected === HELD) expect(text).toContain(`${s.origin}/drafts/${idIn(text)}`);
}

// At /mcp an older client has no way to be asked, so it appears only among those that cannot be.
describe.each([
  { era: "legacy", hosted: false },
  { era: "modern", hosted: false },
  { era: "modern", hosted: true },
])("a $era client that can ask (at /mcp: $hosted)", (client) => {
  it.each([
    [{}, YES, SENT],
    [{ marked: true }, YES, SENT],
    [{ setting: "confirmed" }, YES, SENT],
    [{}, { action: "accept", content: { send: false } }, NOTHING],
    // What `codex exec` and `claude -p` answer without asking anyone.
    [{}, { action: "decline" }, HELD],
    [{}, { action: "cancel" }, HELD],
    [{ marked: true }, { action: "decline", content: { send: true } }, HELD],
    [{ marked: true }, { action: "cancel" }, HELD],
    [{}, { action: "accept", content: {} }, HELD],
    [{ marked: true }, { action: "accept" }, HELD],
    [{ setting: "web" }, YES, HELD],
  ])("with %j, answering %j, gives %j", async (token, given, expected) => {
    await expectOutcome(await scene({ ...client, ...token, answer: () => given }), expected);
  });

  it("shows the recipient and all that will leave, quoted and with nothing hidden", async () => {
    const answer = vi.fn(() => YES);
    const { send } = await scene({ ...client, answer });
    await send({
      body: "One\u202e\nTo:\rthree",
      context: "Why",
      kind: "request",
      due: "2099-01-31",
      attachments: [
        { name: "a\u200b.txt", text: "x\n\ny" },
        { name: "b", path: "/srv/b" },
      ],
    });
    const { message, requestedSchema } = answer.mock.calls[0][0].params;
    expect(message.split("\n").slice(2).join("|")).toBe(
      "To:|> ben|Title:|> Plan|Kind:|> request|Due:|> 2099-01-31|Body:|> One<U+202E>|> To:<U+000D>three|Context:|> Why|" +
        "Attachment 1:|> a<U+200B>.txt|Its text:|> x|> |> y|Attachment 2:|> b|Its path (the file itself is not sent):|> /srv/b",
    );
    expect(requestedSchema).toEqual({
      type: "object",
      properties: { send: { type: "boolean", title: "Send this card", default: false } },
      required: ["send"],
    });
  });

  it("holds what is too long to review, and shows what just fits", async () => {
    const answer = vi.fn(() => YES);
    const { send, outcome, origin } = await scene({ ...client, answer });
    const lines = (count) => Array(count).fill("x").join("\n");
    for (const body of ["x".repeat(7997), lines(200), "\u200b".repeat(1001)]) {
      const { text, isError } = await send({ body });
      expect(isError).toBeFalsy();
      expect(text).toMatch(new RegExp(`^Not sent: .*too long.*${origin}/drafts/${idIn(text)}$`));
    }
    expect(answer).not.toHaveBeenCalled();
    expect(await outcome()).toEqual({ arrived: 0, held: 3 });
    for (const body of ["x".repeat(7996), lines(199)]) await send({ body });
    expect((await outcome()).arrived).toBe(2);
  });

  it("asks anyway when the answer comes with the first call", async () => {
    const answer = vi.fn(() => ({ action: "accept", content: { send: false } }));
    const { agent, outcome } = await scene({ ...client, answer, marked: true });
    const inputResponses = { confirm: YES, send: YES };
    await agent.client.callTool({ name: "send_card", arguments: card, inputResponses });
    expect(answer).toHaveBeenCalledOnce();
    expect(await outcome()).toEqual(NOTHING);
  });
});

describe.each(ERAS)("a %s client whose question", (era) => {
  const settings = { AGENT_CARD_CONFIRM_SECONDS: "0.1" };
  it.each([
    ["fails", () => Promise.reject(new Error("no screen"))],
    ["hangs", never],
  ])("%s leaves a draft", async (_, answer) => {
    const s = await scene({ era, answer, settings });
    if (era === "legacy") return expectOutcome(s, HELD);
    // This client never calls again, so the link can only be found among the sent cards.
    s.send().catch(() => {});
    await eventually(async () => expect(await s.outcome()).toEqual(HELD));
    expect((await s.agent.call("sent_cards")).text).toContain(`${s.origin}/drafts/card_`);
  });

  it("is approved too late leaves one draft", async () => {
    const s = await scene({
      era,
      settings,
      answer: async () => {
        await eventually(async () => expect(await s.outcome()).toEqual(HELD));
        return YES;
      },
    });
    await expectOutcome(s, HELD);
  });
});

it("leaves a draft when an older client gives up on the call while the question is open", async () => {
  const giveUp = new AbortController();
  const answer = () => {
    giveUp.abort();
    return never();
  };
  const { agent, outcome } = await scene({ era: "legacy", answer });
  const call = { name: "send_card", arguments: card };
  await expect(agent.client.callTool(call, { signal: giveUp.signal })).rejects.toThrow();
  await eventually(async () => expect(await outcome()).toEqual(HELD));
});

describe.each(ERAS.flatMap((era) => [false, true].map((hosted) => ({ era, hosted }))))(
  "a $era client that cannot ask (at /mcp: $hosted)",
  (client) => {
    it.each([
      [{}, SENT],
      [{ marked: true }, HELD],
      [{ setting: "confirmed" }, HELD],
      [{ setting: "web" }, HELD],
    ])("with %j gives %j", async (token, expected) => {
      await expectOutcome(await scene({ ...client, ...token }), expected);
    });

    it("gains nothing by answering unasked", async () => {
      const { agent, outcome } = await scene({ ...client, marked: true });
      const inputResponses = { confirm: YES };
      await agent.client.callTool({ name: "send_card", arguments: card, inputResponses });
      expect(await outcome()).toEqual(HELD);
    });
  },
);

it("treats an older client at /mcp as one that cannot ask, whatever it declares", async () => {
  const client = { era: "legacy", hosted: true, answer: () => YES };
  await expectOutcome(await scene({ ...client, marked: true }), HELD);
});

/** One round of a modern call, with an approval for `requestState` if that is given. */
const round = ({ client }, requestState, args) =>
  client.callTool(
    {
      name: "send_card",
      arguments: { ...card, ...args },
      ...(requestState && { requestState, inputResponses: { confirm: YES } }),
    },
    { allowInputRequired: true },
  );

describe.each([false, true])("an approval (at /mcp: %s)", (hosted) => {
  const client = { era: "modern", hosted, answer: never };

  it("covers only the card and the recipient that were shown, once", async () => {
    const { agent, outcome, relay, ana, eve, inboxOf } = await scene(client);
    await addContact(relay, ana.person, { name: "eve", address: eve.address });
    const { requestState } = await round(agent);
    for (const change of [{ body: "Secrets." }, { to: "eve" }, { context: "More." }])
      expect((await round(agent, requestState, change)).resultType).toBe("input_required");
    expect(await outcome()).toEqual(NOTHING);
    await round(agent, requestState);
    expect((await round(agent, requestState)).content[0].text).toContain("used already");
    expect(await outcome()).toEqual(SENT);
    // Past the time in which equal cards are merged, and in which the approval counts.
    later(11 * 60_000);
    await round(agent, requestState);
    expect(await outcome()).toEqual(SENT);
    expect((await inboxOf(eve)).cards).toEqual([]);
  });

  it("does not follow a name to someone else", async () => {
    const { agent, relay, ana, eve } = await scene(client);
    const { requestState } = await round(agent);
    await removeContact(relay, ana.person, "ben");
    await addContact(relay, ana.person, { name: "ben", address: eve.address });
    expect((await round(agent, requestState)).resultType).toBe("input_required");
  });
});

it("keeps an approval at /mcp to one token and one use, across instances", async () => {
  const client = { era: "modern", answer: never };
  const { agent, outcome, env, ana, relay } = await scene({ ...client, hosted: true });
  const second = await instance(env);
  const elsewhere = await clientOf(hostedAt(second.origin, ana), client);
  const laptop = await mintAgentToken(relay, ana.person, "laptop");
  const otherToken = await clientOf(hostedAt(second.origin, laptop), client);
  const { requestState } = await round(agent);
  expect((await round(otherToken, requestState)).resultType).toBe("input_required");
  expect((await round(elsewhere, requestState)).content[0].text).toMatch(/^Sent/);
  expect((await round(agent, requestState)).content[0].text).toContain("used already");
  expect(await outcome()).toEqual(SENT);
});

it("holds a card for the web even when the client claims an approval", async () => {
  const { post, ana, outcome } = await scene({ setting: "web" });
  const { status, json } = await post(ana, { contact: "ben", confirmation: "approved" });
  expect([status, json.held]).toEqual([202, "web_approval"]);
  expect(await outcome()).toEqual(HELD);
});

it("sends nothing unasked when web approval is turned off in the middle of a call", async () => {
  const { relay, ana, ben, inboxOf, definitionOf } = await scene({ setting: "web" });
  const mailbox = agentMailbox(relay, ana.agent);
  const send = async (...args) => {
    await setSendSetting(relay, ana.person, ana.agent.grantId, "standard");
    return mailbox.send(...args);
  };
  const definition = { ...definitionOf(ana), ...mailboxFeatures({ ...mailbox, send }) };
  const { call } = await clientOf(definition, { answer: never });
  expect((await call("send_card", card)).text).toContain("held as draft");
  expect((await inboxOf(ben)).cards).toEqual([]);
});
