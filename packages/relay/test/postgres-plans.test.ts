import { CompiledQuery, sql } from "kysely";
import pg from "pg";
import { expect, it, onTestFinished, vi } from "vitest";
import { postgresFolder } from "../../../test/support/programs.js";
import { postgres } from "./databases.js";
import { world } from "./world.js";

const OWN_CARDS = 9000;
const OTHER_CARDS = 3000;

/** Rows that each step of a plan read, whether it then kept them or not. */
const rowsRead = (step) => [
  (step["Actual Rows"] + (step["Rows Removed by Filter"] ?? 0)) * step["Actual Loops"],
  ...(step.Plans ?? []).flatMap(rowsRead),
];

// The planner is tempted to walk all cards from the newest when one account holds many of them.
it.skipIf(!postgresFolder)(
  "reads a page's worth of rows, under a pile of other people's cards",
  async () => {
    const { api, leave, relay, ana, ben, eve } = await world(await postgres());
    await leave(ana, ben, { body: "one two" });
    await leave(ben, eve, { body: "one two" });
    for (const { token } of [ben, eve]) await api("/inbox?query=one", { token });
    await relay.store.write(async (tx) => {
      for (const [seq, copies] of [
        [1, OWN_CARDS],
        [2, OTHER_CARDS],
      ]) {
        await sql`with copies as (
        insert into cards select (jsonb_populate_record(cards, jsonb_build_object(
          'seq', nextval('cards_seq_seq'), 'id', id || n, 'digest', n::text))).*
        from cards, generate_series(1, ${copies}::int) as n where seq = ${seq} returning seq)
        insert into card_terms select account_id, term, copies.seq from card_terms, copies
        where card_seq = ${seq} and term in ('one', 'two')`.execute(tx);
      }
      await sql`analyze`.execute(tx);
    });

    const spy = vi.spyOn(pg.Client.prototype, "query");
    onTestFinished(() => spy.mockRestore());
    const paths = [
      "/inbox",
      "/inbox?status=all",
      "/inbox?query=one",
      "/inbox?query=one+two",
      "/unread",
      `/inbox?query=${[..."abcdefghijklmnopqrstuvwxyz012345"].join("+")}`,
    ];
    for (const path of paths) expect((await api(path, { token: ben.token })).status).toBe(200);
    await api("/sent", { token: ana.token });
    const queries = spy.mock.calls.filter(([text]) => /^select.*"(card|unread_cards)/.test(text));
    expect(queries.length).toBeGreaterThan(10);

    for (const [text, values] of queries) {
      const explain = CompiledQuery.raw(`explain (analyze, format json) ${text}`, values);
      const { rows } = await relay.store.read((db) => db.executeQuery(explain));
      const [{ Plan }] = rows[0]["QUERY PLAN"];
      expect.soft(Math.max(...rowsRead(Plan)), text).toBeLessThan(100);
    }
  },
);
