import { expect, onTestFinished } from "vitest";
import { eventually } from "./world.js";

export const NO_LIMITS = { RELAY_SENDS_PER_MINUTE: "0", RELAY_INBOX_LIMIT: "0" };

/** Senders that retry under one key until a card is acknowledged, taking `apis` in turn. */
export function sendUnderLoad(apis, address) {
  const acknowledged = new Map();
  const failures = [];
  let [next, turn, sending] = [0, 0, true];
  onTestFinished(() => {
    sending = false;
  });
  async function sender() {
    while (sending) {
      const title = `Card ${next++}`;
      const card = { body: { address, title, body: "x".repeat(1000) } };
      const post = async () => {
        const headers = { "idempotency-key": title };
        const reply = await apis[turn++ % apis.length]("/cards", { ...card, headers }).catch(
          () => ({ status: "no answer" }),
        );
        if (reply.status === 201) return reply.json.id;
        failures.push(reply.status);
        throw new Error(`${title}: ${reply.status}`);
      };
      acknowledged.set(title, await post().catch(() => eventually(post)));
    }
  }
  const senders = Promise.all(Array.from({ length: 16 }, sender));
  return {
    /** Each card's id by its title. */
    acknowledged,
    failures,
    progress: (goal = acknowledged.size + 150) =>
      eventually(() => expect(acknowledged.size).toBeGreaterThan(goal)),
    stop() {
      sending = false;
      return senders;
    },
  };
}

/** Every unread card of an inbox as `[title, id]`, sorted. Its count must agree. */
export async function wholeInbox(api, token) {
  const stored = [];
  for (let page = "limit=100"; page; ) {
    const { cards, cursor } = (await api(`/inbox?${page}`, { token })).json;
    stored.push(...cards.map(({ title, id }) => [title, id]));
    page = cursor && `limit=100&cursor=${cursor}`;
  }
  expect((await api("/unread", { token })).json.unread).toBe(stored.length);
  return stored.sort();
}
