import { CompiledQuery, sql } from "kysely";
import pg from "pg";
import { expect, it, onTestFinished, vi } from "vitest";
import { postgresFolder } from "../../../test/support/programs.js";
import { tableRows } from "../src/backup/repository.js";
import { postgres } from "./databases.js";
import { eventually, world } from "./world.js";

const OWN_CARDS = 9000;
const OTHER_CARDS = 3000;

/** Rows that each step of a plan read, whether it then kept them or not. */
const rowsRead = (step) => [
  (step["Actual Rows"] + (step["Rows Removed by Filter"] ?? 0)) * step["Actual Loops"],
  ...(step.Plans ?? []).flatMap(rowsRead),
];

// A search reads 200 cards at a time.
const MOST_ROWS = 200;

// The planner is tempted to walk all cards from the newest when one account holds many of them.
it.skipIf(!postgresFolder)(
  "reads a page's worth of rows, under a pile of other people's cards",
  async () => {
    const { api, leave, relay, ana, ben, eve } = await world(await postgres());
    await leave(ana, ben, { body: "one two" });
    await leave(ben, eve, { body: "one two" });
    await eventually(async () =>
      expect(await relay.store.read((db) => tableRows.all(db, "card_terms"))).toHaveLength(2),
    );
    await relay.store.write("everything", async (tx) => {
      for (const [seq, copies] of [
        [1, OWN_CARDS],
        [2, OTHER_CARDS],
      ]) {
        await sql`with copies as (
        insert into envelopes select (jsonb_populate_record(envelopes, jsonb_build_object(
            'seq', nextval('cards_seq_seq'), 'id', id || n, 'digest', n::text))).*
          from envelopes, generate_series(1, ${copies}::int) as n where seq = ${seq} returning seq),
        delivered as (insert into deliveries
          select (jsonb_populate_record(deliveries, jsonb_build_object('envelope_seq', seq))).*
          from deliveries, copies where envelope_seq = ${seq}),
        contents as (insert into card_contents select seq, json from card_contents, copies where card_seq = ${seq})
        insert into card_terms select seq, size, terms from card_terms, copies where card_seq = ${seq}`.execute(
          tx,
        );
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
    const queries = spy.mock.calls.filter(([text]) =>
      /^select.*"(envelopes|deliveries|card_)/.test(text),
    );
    expect(queries.length).toBeGreaterThan(50);

    for (const [text, values] of new Map(queries)) {
      const explain = CompiledQuery.raw(`explain (analyze, format json) ${text}`, values);
      const { rows } = await relay.store.read((db) => db.executeQuery(explain));
      const [{ Plan }] = rows[0]["QUERY PLAN"];
      expect.soft(Math.max(...rowsRead(Plan)), text).toBeLessThanOrEqual(MOST_ROWS);
    }
  },
);
