import { execFileSync } from "node:child_process";
import { join } from "node:path";
import Database from "better-sqlite3";
import pg from "pg";
import { binOf, cleanEnvironment, scratchFolder } from "./places.js";
import { ask, type Environment, type Service, startService } from "./service.js";

/** A relay's database, reached past the relay. */
export interface Storage {
  env: Environment;
  /** Runs the statements on one connection, and gives the last one's rows. */
  sql(...statements: string[]): Promise<Record<string, unknown>[]>;
}

export function sqliteAt(file: string): Storage["sql"] {
  return async (...statements) => {
    const database = new Database(file);
    try {
      let rows: Record<string, unknown>[] = [];
      for (const text of statements) {
        const statement = database.prepare<[], Record<string, unknown>>(text);
        if (statement.reader) rows = statement.all();
        else statement.run();
      }
      return rows;
    } finally {
      database.close();
    }
  };
}

export function sqliteStorage(): Storage {
  const folder = scratchFolder();
  return { env: { RELAY_DATA_DIR: folder }, sql: sqliteAt(join(folder, "relay.db")) };
}

export function postgresStorage(url: string): Storage {
  return {
    env: { DATABASE_URL: url },
    async sql(...statements) {
      const client = new pg.Client(url);
      await client.connect();
      try {
        let rows: Record<string, unknown>[] = [];
        for (const text of statements) ({ rows } = await client.query(text));
        return rows;
      } finally {
        await client.end();
      }
    },
  };
}

export const countOf = async (sql: Storage["sql"], rows: string): Promise<number> =>
  Number((await sql(`select count(*) as n from ${rows}`))[0]?.n);

export interface Account {
  agentToken: string;
  address: string;
}

export function addAccount({ env }: Pick<Storage, "env">, name: string): Account {
  const args = [binOf("relay"), "account", "add", name, "--json"];
  const options = { env: { ...cleanEnvironment(), ...env }, encoding: "utf8" } as const;
  return JSON.parse(execFileSync(process.execPath, args, options));
}

/** The built relay, with its rate and inbox limits lifted and all else as it comes. */
export const startRelay = ({ env }: Storage): Promise<Service> =>
  startService((port) => ({
    args: [binOf("relay")],
    env: { ...env, PORT: String(port), RELAY_SENDS_PER_MINUTE: "0", RELAY_INBOX_LIMIT: "0" },
  }));

/** A refusal must not be timed as a quick answer, so it throws. */
export async function callApi(
  { origin }: Service,
  token: string | undefined,
  path: string,
  body?: object,
): Promise<string> {
  const headers: Environment = token ? { authorization: `Bearer ${token}` } : {};
  const { status, text } = await ask(`${origin}/api/v1${path}`, headers, JSON.stringify(body));
  if (status > 201) throw new Error(`${path} gave ${status}: ${text}`);
  return text;
}

/** SQL that copies rows of `table` with some columns changed, whatever other columns it has. */
export async function copyOf(
  { sql }: Storage,
  table: string,
  changes: Record<string, string>,
): Promise<string> {
  const columns = Object.keys((await sql(`select * from ${table} limit 1`))[0] ?? {});
  const values = columns.map((column) => changes[column] ?? `${table}.${column}`);
  return `insert into ${table} (${columns}) select ${values}`;
}
