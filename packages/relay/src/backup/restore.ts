import { UserError } from "@mcp-cards/core";
import { errorCode } from "@mcp-cards/core/internal";
import { countAccounts } from "../identity/accounts.js";
import { insertLink } from "../identity/links.js";
import { termRows } from "../mail/repository.js";
import { resumeNotices } from "../notices/schedule.js";
import { originOf } from "../relay.js";
import type { Settings } from "../settings.js";
import { migrate, SCHEMA } from "../storage/migrate.js";
import { openStore } from "../storage/open.js";
import type { Db, Tables } from "../storage/schema.js";
import type { AnyRow, Store } from "../storage/store.js";
import { damaged, Entry, Header, type Summary, valuesIn } from "./format.js";
import { queuePeers } from "./peers.js";
import { predecessorOf } from "./predecessor.js";
import { tableRows } from "./repository.js";
import { type AffectedAccounts, keepRevoked, snapshotOf } from "./revocations.js";
import { ALL_TABLES, cardsAmong, tablesThatAre } from "./tables.js";

const ROWS_PER_INSERT = 200;
const CHARACTERS_PER_INSERT = 4 * 2 ** 20;
// What either database says of a row that does not fit its table.
const BAD_ROW = /^(SQLITE_(CONSTRAINT|ERROR|MISMATCH)|2[23]...$|427..$|invalid_request)/;

export interface Restored extends Summary {
  /** How many accounts' credentials were ended, since what they revoked could not be known. */
  ended: number;
  /** A way back in for each of those that is not disabled. */
  signIns: { name: string; signInUrl: string }[];
  disabled: AffectedAccounts["disabled"];
}

interface RestoreOptions {
  force?: boolean;
  /** The operator's assurance that the relay has not run since the backup. */
  move?: boolean;
}

/** Fills the database from a backup in one transaction, so that a failure changes nothing. */
export async function restore(
  settings: Settings,
  file: string,
  { force, move }: RestoreOptions = {},
): Promise<Restored> {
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
    const predecessor = move ? undefined : await predecessorOf(settings, header);
    const { restored, isSuccessor } = await opened.write("everything", async (tx) => {
      if (!force || move) await requireNoAccounts(tx, move);
      const own = await snapshotOf(tx);
      const later = own.accounts.size === 0 && predecessor ? predecessor.snapshot : own;
      const counts = await rebuild(opened, tx, header.schema, (tables) =>
        load(tx, tables, file, values),
      );
      const { ended, disabled }: AffectedAccounts = move
        ? { ended: [], disabled: [] }
        : await keepRevoked(tx, later);
      await resumeNotices(tx);
      const origin = await originOf(tx, settings);
      const signIns: Restored["signIns"] = [];
      for (const { id, name } of ended.filter(({ isDisabled }) => !isDisabled))
        signIns.push({ name, signInUrl: await insertLink({ origin }, tx, "sign-in", id) });
      const accounts = await countAccounts(tx);
      return {
        restored: { accounts, cards: cardsAmong(counts), ended: ended.length, signIns, disabled },
        isSuccessor: later !== own && ended.length < accounts,
      };
    });
    if (isSuccessor) await predecessor?.retire();
    await opened.scrub();
    return { file, createdAt: header.created_at, ...restored };
  } finally {
    await values.return(undefined);
    await store?.close();
  }
}

async function requireNoAccounts(tx: Db, isMove?: boolean): Promise<void> {
  if ((await countAccounts(tx)) === 0) return;
  throw new UserError({
    code: "database_in_use",
    message: "This relay already has accounts, and a restore would replace them and their cards.",
    next: isMove
      ? "A move needs an empty RELAY_DATA_DIR or DATABASE_URL. To go back to a backup, leave out --move."
      : "To go back to the backup, back this relay up, then add --force: what was revoked stays revoked.",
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
    local.set(table, await tableRows.all(tx, table as keyof Tables));
  for (const table of [...ALL_TABLES.toReversed(), "migrations"]) await tableRows.drop(tx, table);

  await migrate(tx, store.dialect, schema);
  const saved = tablesThatAre("saved", await store.tableNames(tx));
  const result = await fill(saved);
  for (const table of saved) await store.afterLoading(tx, table);
  await migrate(tx, store.dialect);
  await termRows.queueAll(tx);
  await queuePeers(tx);

  for (const [table, rows] of local)
    while (rows.length > 0) await tableRows.insert(tx, table, rows.splice(0, ROWS_PER_INSERT));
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
    await tableRows.insert(tx, table, rows).catch((error) => {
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
      for (const cell of entry) if (typeof cell === "string") characters += cell.length;
      if (rows.push(row) >= ROWS_PER_INSERT || characters > CHARACTERS_PER_INSERT) await flush();
      continue;
    }
    await flush();
    if ("end" in entry) {
      end = entry.end;
      // Without its table's line, a row can pass for one of the table before.
      if (Object.entries(entry.rows ?? {}).some(([name, count]) => count !== (counts[name] ?? 0)))
        throw damaged(file, "rows are missing");
    } else if (tables.includes(entry.table)) ({ table, columns } = entry);
    else throw damaged(file, "it names an unknown table");
  }
  if (end !== total) throw damaged(file, "rows are missing");
  return counts;
}
