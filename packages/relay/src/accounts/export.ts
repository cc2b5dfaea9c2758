import { KEPT_ENTRIES, record } from "../identity/activity.js";
import { lockOf, type Person } from "../identity/callers.js";
import { activityRows, grantRows } from "../identity/repository.js";
import type { Session } from "../identity/sessions.js";
import { isReceivedBy, storedContent, summariesOf, timeOf } from "../mail/cards.js";
import { foldersOf, sentFolder } from "../mail/inbox.js";
import { recipientsOf } from "../mail/recipients.js";
import {
  addressRows,
  blockRows,
  cardRows,
  contactRows,
  remoteBlockRows,
} from "../mail/repository.js";
import { exportedChannels } from "../notices/export.js";
import type { Relay } from "../relay.js";

const CARDS_PER_READ = 100;

const json = (value: unknown): string =>
  JSON.stringify(value, (key, one) =>
    key.endsWith("_at") && typeof one === "number" ? timeOf(one) : one,
  );

/** One JSON document in pieces, so that a large account never sits in memory. It marks nothing read. */
export async function exportAccount(
  relay: Relay,
  { person, name }: Pick<Session, "person" | "name">,
  client: string,
): Promise<AsyncIterable<string>> {
  const { store } = relay;
  const { accountId } = person;
  // A full disk must not keep people from their cards.
  await store
    .write(lockOf(person), (tx) => record(tx, accountId, "exported", client))
    .catch(() => {});
  const head = await store.read(async (db) =>
    json({
      format: 2,
      name,
      exported_at: Date.now(),
      contacts: (await contactRows.of(db, accountId)).map((contact) => ({
        name: contact.name,
        account: contact.owner_name ?? contact.owner,
        address_id: contact.address_id,
      })),
      addresses: (await addressRows.of(db, accountId)).map(
        ({ id, label, created_at, revoked_at, paused_at }) => ({
          id,
          label,
          created_at,
          revoked_at,
          paused_at,
        }),
      ),
      agent_tokens: (await grantRows.of(db, accountId)).map(
        ({ hash: _hash, account_id: _account, ...grant }) => grant,
      ),
      blocked: (await blockRows.of(db, accountId)).map((account) => account.name),
      blocked_elsewhere: (await remoteBlockRows.of(db, accountId)).map((remote) => remote.name),
      notice_channels: await exportedChannels(db, accountId),
      activity: (await activityRows.of(db, accountId, KEPT_ENTRIES)).map(
        ({ event, detail, created_at }) => ({ event, detail, created_at }),
      ),
    }),
  );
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
  const found = new Set<number>();
  for (const folder of [...foldersOf(person, "all"), sentFolder(person)])
    for (const seq of await store.read((db) => cardRows.seqsIn(db, folder))) found.add(seq);
  const seqs = [...found].sort((one, other) => one - other);
  for (let start = 0; start < seqs.length; start += CARDS_PER_READ) {
    const batch = await store.read((db) =>
      cardRows.bySeqs(db, seqs.slice(start, start + CARDS_PER_READ)),
    );
    const cards = batch
      .reverse()
      .filter((card) => card.sender_id === person.accountId || isReceivedBy(card, person));
    const summaries = await store.read((db) => summariesOf(db, person, cards));
    const recipients = await recipientsOf(relay, person, cards);
    for (const [index, card] of cards.entries()) {
      const content = await store.read((db) => storedContent(db, card));
      if (!content && card.state !== "discarded") continue;
      const recipient = recipients.get(card.id);
      const own = recipient && {
        to: recipient.account,
        to_label: recipient.label,
        held: card.hold_reason,
      };
      const { thread_id: thread, address_id, read_at, closed_at } = card;
      const closed = card.state === "resolved" ? { resolved_at: closed_at } : { closed_at };
      yield { ...summaries[index], ...own, thread, address_id, read_at, ...closed, content };
    }
  }
}
