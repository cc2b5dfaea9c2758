import { sql } from "kysely";
import { describe, expect, it } from "vitest";
import { hashOf } from "../src/identity/callers.js";
import { settingsFrom } from "../src/settings.js";
import { migrate } from "../src/storage/migrate.js";
import { openStore } from "../src/storage/open.js";
import { DATABASES } from "./databases.js";
import { instance } from "./world.js";

const address = `agc_buzon_${"a".repeat(32)}`;
const token = `agc_agente_${"t".repeat(32)}`;
const card = { title: "Old", body: "zebra" };
const digest = hashOf(JSON.stringify(["ana", null, card]));

describe.for(DATABASES)("$name", ({ empty, isMissing }) => {
  const test = it.skipIf(isMissing);

  test.for([1, 2])("finds a card of schema %i, and knows a retry of it", async (schema) => {
    const env = await empty();
    const old = await openStore(settingsFrom(env), { skipMigrations: true });
    await old.write("everything", async (tx) => {
      await migrate(tx, old.dialect, schema);
      for (const statement of [
        sql`insert into accounts (id, name, name_key, created_at) values ('ana', 'Ana', 'ana', 1)`,
        sql`insert into addresses (id, account_id, hash, label, created_at)
          values ('door', 'ana', ${hashOf(address)}, 'Door', 1)`,
        sql`insert into agent_tokens (id, account_id, hash, name, setting, created_at)
          values ('agent', 'ana', ${hashOf(token)}, 'Agent', 'standard', 1)`,
        sql`insert into cards (id, thread_id, address_id, recipient_id, source_id, idempotency_key,
            digest, state, kind, title, may_quote, awaits_index, sent_at)
          values ('card_1', 'card_1', 'door', 'ana', 'door', 'door:k',
            ${digest}, 'unread', 'context', 'Old', 0, 1, 1)`,
        sql`insert into card_contents (card_seq, json) values (1, ${JSON.stringify(card)})`,
      ])
        await statement.execute(tx);
    });
    await old.close();

    const { api } = await instance(env);
    const retry = { body: { address, ...card }, headers: { "idempotency-key": "k" } };
    expect((await api("/cards", retry)).json).toEqual({ id: "card_1" });
    expect((await api("/inbox?query=zebra", { token })).json.cards).toMatchObject([
      { id: "card_1", title: "Old" },
    ]);
  });
});
