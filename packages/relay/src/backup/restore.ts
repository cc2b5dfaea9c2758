import { errorCode, UserError } from "@mcp-cards/core";
import type { CardState } from "@mcp-cards/mailbox-protocol";
import { sql } from "kysely";
import { hasAccounts } from "../accounts/accounts.js";
import { DELIVERED } from "../mail/cards.js";
import type { Settings } from "../settings.js";
import { migrate, SCHEMA } from "../storage/migrate.js";
import { openStore } from "../storage/open.js";
import type { Db } from "../storage/schema.js";
import type { AnyRow, Store } from "../storage/store.js";
import { damaged, Entry, Header, type Summary, valuesIn } from "./format.js";
import { ALL_TABLES, tablesThatAre } from "./tables.js";

const ROWS_PER_INSERT = 200;
const CHARACTERS_PER_INSERT = 4 * 2 ** 20;
// What either database says of a row that does not fit its table.
const BAD_ROW = /^(SQLITE_(CONSTRAINT|ERROR|MISMATCH)|2[23]...$|427..$|invalid_request)/;

/** Fills the database from a backup in one transaction, so that a failure changes nothing. */
export async function restore(
  settings: Settings,
  file: string,
  { force = false } = {},
): Promise<Summary> {
  const values = valuesIn(file);
  let store: Store | undefined;
  try {
    const header = Header.safeParse((await values.next()).value).data;
    if (!header) throw damaged(file, "it does not begin as one");
    if (header.schema > SCHEMA) {
      const message = `${file} was written by a newer release of the relay.`;
      throw new UserError({ code: "backup_too_new", message, next: "Upgrade the relay." });
    }
    const opened = await openStore(settings);
    store = opened;
    const { accounts = 0, cards = 0 } = await opened.write(async (tx) => {
      if (!force) await requireNoAccounts(tx);
      const counts = await rebuild(opened, tx, header.schema, (tables) =>
        load(tx, tables, file, values),
      );
      // A token may have read a stranger's text since the backup.
      const unmarked = tx.updateTable("agent_tokens").where("marked_at", "is", null);
      await unmarked.set({ marked_at: Date.now() }).execute();
      return counts;
    });
    return { file, createdAt: header.created_at, accounts, cards };
  } finally {
    await values.return(undefined);
    await store?.close();
  }
}

async function requireNoAccounts(tx: Db): Promise<void> {
  if (!(await hasAccounts(tx))) return;
  throw new UserError({
    code: "database_in_use",
    message: "This relay already has accounts, and a restore would replace them and their cards.",
    next: "Restore into an empty RELAY_DATA_DIR or DATABASE_URL, or back this one up and add --force.",
  });
}

/** Makes the tables as they were at `schema`, fills them, and upgrades them like any database. */
async function rebuild<T>(
  store: Store,
  tx: Db,
  schema: number,
  fill: (tables: string[]) => Promise<T>,
): Promise<T> {
  const local = new Map<string, AnyRow[]>();
  for (const table of tablesThatAre("local", ALL_TABLES))
    local.set(table, await tx.selectFrom(table).selectAll().execute());
  for (const table of [...ALL_TABLES.toReversed(), "migrations"])
    await tx.schema.dropTable(table).execute();

  await migrate(tx, store.flavour, schema);
  const saved = tablesThatAre("saved", await store.tableNames(tx));
  const result = await fill(saved);
  for (const table of saved) await store.afterLoading(tx, table);
  await migrate(tx, store.flavour);

  for (const [table, rows] of local)
    while (rows.length > 0) await insert(tx, table, rows.splice(0, ROWS_PER_INSERT));
  return result;
}

/** Returns how many rows each table got. */
async function load(
  tx: Db,
  tables: string[],
  file: string,
  values: AsyncIterable<unknown>,
): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  let [table, columns]: [string, string[]] = ["", []];
  let [rows, characters]: [AnyRow[], number] = [[], 0];
  let [total, end]: [number, number?] = [0];
  async function flush(): Promise<void> {
    if (rows.length === 0) return;
    await insert(tx, table, rows).catch((error) => {
      if (!BAD_ROW.test(errorCode(error) ?? "")) throw error;
      throw damaged(file, `a row does not fit the table ${table}`);
    });
    counts[table] = (counts[table] ?? 0) + rows.length;
    total += rows.length;
    [rows, characters] = [[], 0];
  }

  for await (const value of values) {
    const entry = Entry.safeParse(value).data;
    if (!entry || end !== undefined) throw damaged(file, "it holds a line that does not belong");
    if (Array.isArray(entry)) {
      if (!table || entry.length !== columns.length) throw damaged(file, "a row is incomplete");
      const row = Object.fromEntries(columns.map((column, at) => [column, entry[at] ?? null]));
      // The search index is not in a backup.
      if (table === "cards") row.awaits_index = Number(DELIVERED.includes(row.state as CardState));
      for (const cell of entry) if (typeof cell === "string") characters += cell.length;
      if (rows.push(row) >= ROWS_PER_INSERT || characters > CHARACTERS_PER_INSERT) await flush();
      continue;
    }
    await flush();
    if ("end" in entry) end = entry.end;
    else if (tables.includes(entry.table)) ({ table, columns } = entry);
    else throw damaged(file, "it names an unknown table");
  }
  if (end !== total) throw damaged(file, "rows are missing");
  return counts;
}

function insert(tx: Db, table: string, rows: AnyRow[]): Promise<unknown> {
  const columns = Object.keys(rows[0] ?? {}).map((column) => sql.id(column));
  const tuples = rows.map((row) => sql`(${sql.join(Object.values(row))})`);
  return sql`insert into ${sql.id(table)} (${sql.join(columns)}) values ${sql.join(tuples)}`.execute(
    tx,
  );
}
