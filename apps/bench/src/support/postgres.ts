import { execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "../../../../test/support/ports.js";
import { cleanEnvironment } from "./places.js";
import { postgresStorage, type Storage } from "./relay.js";

export interface Cluster {
  newStorage(): Promise<Storage>;
  remove(): void;
}

/** A throwaway PostgreSQL on loopback, with the default memory settings. */
export async function startCluster(programs: string): Promise<Cluster> {
  const folder = mkdtempSync(join(tmpdir(), "mcp-cards-bench-pg-"));
  // PostgreSQL refuses to run as root.
  const [uid, gid] = (process.getuid?.() === 0 ? ["-u", "-g"] : []).map((flag) =>
    Number(execFileSync("id", [flag, "postgres"])),
  );
  if (uid && gid) chownSync(folder, uid, gid);
  const how = { uid, gid, cwd: folder, env: { ...cleanEnvironment(folder), LC_ALL: "C" } };
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(join(programs, program), ["-D", "data", ...args], { ...how, stdio: "pipe" });
  const remove = (): void => {
    process.off("exit", remove);
    try {
      run("pg_ctl", "stop", "-w", "-m", "immediate");
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  };
  process.on("exit", remove);

  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  run("initdb", "-U", "relay", "-A", "trust", "-E", "UTF8", "--no-sync");
  run("pg_ctl", "start", "-w", "-l", "log", "-o", options);
  const storageOf = (name: string): Storage =>
    postgresStorage(`postgres://relay@127.0.0.1:${port}/${name}`);
  let databases = 0;
  return {
    remove,
    async newStorage() {
      const name = `relay_${++databases}`;
      await storageOf("postgres").sql(`create database ${name}`);
      return storageOf(name);
    },
  };
}
