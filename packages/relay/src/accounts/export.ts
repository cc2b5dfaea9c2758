import { DELIVERED, isReceivedBy, storedContent, summariesOf, timeOf } from "../mail/cards.js";
import { recipientsOf } from "../mail/recipients.js";
import type { Relay } from "../relay.js";
import { entriesOf, record } from "./activity.js";
import { listAddresses } from "./addresses.js";
import { listAgentTokens } from "./agent-tokens.js";
import { listBlocked } from "./blocks.js";
import type { Person } from "./callers.js";
import { listContacts } from "./contacts.js";
import type { Session } from "./sessions.js";

const CARDS_PER_READ = 100;

const json = (value: unknown): string =>
  JSON.stringify(value, (key, one) =>
    key.endsWith("_at") && typeof one === "number" ? timeOf(one) : one,
  );

/** One JSON document in pieces, so that a large account never sits in memory. It marks nothing read. */
export async function exportAccount(
  relay: Relay,
  { person, name }: Session,
  client: string,
): Promise<AsyncIterable<string>> {
  const { store } = relay;
  // A full disk must not keep people from their cards.
  await store.write((tx) => record(tx, person.accountId, "exported", client)).catch(() => {});
  const activity = await store.read((db) => entriesOf(db, person.accountId));
  const head = json({
    format: 1,
    name,
    exported_at: Date.now(),
    contacts: await listContacts(relay, person),
    addresses: await listAddresses(relay, person),
    agent_tokens: await listAgentTokens(relay, person),
    blocked: (await listBlocked(relay, person)).map((account) => account.name),
    activity: activity.map(({ event, detail, created_at }) => ({ event, detail, created_at })),
  });
  return (async function* () {
    yield `${head.slice(0, -1)},"cards":[`;
    let separator = "\n";
    for await (const card of cardsOf(relay, person)) {
      yield separator + json(card);
      separator = ",\n";
    }
    yield "\n]}\n";
  })();
}

async function* cardsOf(relay: Relay, person: Person): AsyncGenerator<object> {
  const { store } = relay;
  const places = await store.read((db) =>
    db
      .selectFrom("cards")
      .select("seq")
      .where("recipient_id", "=", person.accountId)
      .where("state", "in", DELIVERED)
      .union(db.selectFrom("cards").select("seq").where("sender_id", "=", person.accountId))
      .execute(),
  );
  const seqs = places.map(({ seq }) => seq).sort((one, other) => one - other);
  for (let start = 0; start < seqs.length; start += CARDS_PER_READ) {
    const batch = seqs.slice(start, start + CARDS_PER_READ);
    const found = await store.read((db) =>
      db.selectFrom("cards").selectAll().where("seq", "in", batch).orderBy("seq").execute(),
    );
    const cards = found.filter(
      (card) => card.sender_id === person.accountId || isReceivedBy(card, person),
    );
    const summaries = await store.read((db) => summariesOf(db, person, cards));
    const recipients = await recipientsOf(relay, person, cards);
    for (const [index, card] of cards.entries()) {
      const content = await store.read((db) => storedContent(db, card));
      const to = recipients.get(card.id)?.account;
      if (content) yield { ...summaries[index], thread: card.thread_id, to, content };
    }
  }
}
