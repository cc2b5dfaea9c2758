import { execFile, execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll } from "vitest";
import { freePort } from "../../../test/support/commands.js";
import { tempFolder } from "../../../test/support/folders.js";
import { postgresFolder } from "../../../test/support/programs.js";

// No test, and no command that one runs, may reach the database of the person who runs it.
delete process.env.DATABASE_URL;
delete process.env.RELAY_DATA_DIR;

/** PostgreSQL refuses to run as root, so root runs it as the user that its package makes. */
function owner() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: id("-u"), gid: id("-g") };
}

/** A throwaway cluster in a temporary folder, on a free loopback port. */
async function createCluster() {
  const folder = mkdtempSync(join(tmpdir(), "mcp-cards-pg-"));
  const user = owner();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = join(folder, "data");
  const port = await freePort();
  const run = (program, ...args) =>
    promisify(execFile)(join(postgresFolder, program), ["-D", data, ...args], {
      ...user,
      cwd: folder,
      env: { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, LC_ALL: "C" },
    });
  // A relay must be durable even where the server is set not to wait for its log.
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c synchronous_commit=off`;
  const start = () => run("pg_ctl", "start", "-w", "-l", join(folder, "log"), "-o", options);
  /** Without a checkpoint, as in a crash. */
  const crash = () => run("pg_ctl", "stop", "-w", "-m", "immediate");
  const urlOf = (name) => `postgres://relay@127.0.0.1:${port}/${name}`;
  let databases = 0;
  await run("initdb", "-U", "relay", "-A", "trust", "-E", "UTF8", "--no-sync");
  await start();
  return {
    start,
    crash,
    async newDatabase(how = "") {
      const name = `relay_${++databases}`;
      const client = new pg.Client(urlOf("postgres"));
      await client.connect();
      // So that the database outlives a crash.
      await client.query("set synchronous_commit = on");
      await client.query(`create database ${name} ${how}`).finally(() => client.end());
      return urlOf(name);
    },
    async remove() {
      await crash().catch(() => {});
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

let started;
afterAll(async () => (await started)?.remove());

/** The cluster of this test file, started when it is first needed. */
export function cluster() {
  started ??= createCluster();
  return started;
}

/** Each gives the settings of an empty database. */
export const sqlite = async () => ({ RELAY_DATA_DIR: tempFolder() });
export const postgres = async () => ({ DATABASE_URL: await (await cluster()).newDatabase() });

/** Where `world` puts a relay that names no database. */
export const usual = { database: sqlite };

export const DATABASES = [
  { name: "SQLite", empty: sqlite, isMissing: false },
  { name: "PostgreSQL", empty: postgres, isMissing: !postgresFolder },
];
