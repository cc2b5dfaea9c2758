import { execFile, execFileSync, spawnSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./ports.js";

export interface Cluster {
  /** The URL of a new, empty database. `flags` are for `createdb`. */
  newDatabase(...flags: string[]): Promise<string>;
  /** Stops without a checkpoint. */
  crash(): Promise<unknown>;
  start(): Promise<unknown>;
  remove(): void;
}

const STOP_AT_ONCE = ["stop", "-w", "-m", "immediate"];

/** PostgreSQL refuses to run as root, so root runs it as the user that its package makes. */
function ownerOfCluster(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: id("-u"), gid: id("-g") };
}

/** A throwaway cluster on a free loopback port. `programs` is the folder of `initdb`. */
export async function startCluster(programs: string, ...settings: string[]): Promise<Cluster> {
  const cwd = mkdtempSync(join(tmpdir(), "mcp-cards-pg-"));
  const owner = ownerOfCluster();
  if (owner) chownSync(cwd, owner.uid, owner.gid);
  const port = String(await freePort());
  const { PATH, SystemRoot } = process.env;
  // So that a new database outlives a crash, whatever `settings` say.
  const PGOPTIONS = "-c synchronous_commit=on";
  const env = { PATH, SystemRoot, LC_ALL: "C", PGDATA: "data", PGPORT: port, PGOPTIONS };
  const how = { ...owner, cwd, env };
  const run = (program: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(join(programs, program), args, how);

  function remove(): void {
    process.off("exit", remove);
    spawnSync(join(programs, "pg_ctl"), STOP_AT_ONCE, how);
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  }
  process.on("exit", remove);

  const options = ["listen_addresses=127.0.0.1", "unix_socket_directories=", ...settings];
  const start = (): Promise<unknown> =>
    run("pg_ctl", "start", "-w", "-l", "log", "-o", options.map((one) => `-c ${one}`).join(" "));
  await run("initdb", "-U", "relay", "-A", "trust", "-E", "UTF8", "--no-sync");
  await start();
  let databases = 0;
  return {
    start,
    crash: () => run("pg_ctl", ...STOP_AT_ONCE),
    remove,
    async newDatabase(...flags) {
      const name = `relay_${++databases}`;
      await run("createdb", "-h", "127.0.0.1", "-U", "relay", ...flags, name);
      return `postgres://relay@127.0.0.1:${port}/${name}`;
    },
  };
}
