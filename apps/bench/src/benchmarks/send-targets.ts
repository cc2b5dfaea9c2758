// The servers that `sends` loads. Each starts on an empty database, and syncs before it answers.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { sentence } from "../support/corpus.js";
import { programUrl, scratchFolder } from "../support/places.js";
import {
  addAccount,
  copyOf,
  countOf,
  type Storage,
  sqliteAt,
  sqliteStorage,
  startRelay,
} from "../support/relay.js";
import { type Service, startService } from "../support/service.js";

/** Inboxes, or ntfy's topics. */
const INBOXES = 50;

export interface Target {
  service: Service;
  /** The status that acknowledges a card. */
  status: number;
  request(n: number): { path: string; headers: Record<string, string>; body: string };
  stored(): Promise<number>;
  indexed?(): Promise<number>;
  /** Resolves once the work that its cards left for later is done. */
  settle?(): Promise<void>;
}

const JSON_TYPE = { "content-type": "application/json" };
const TEXTS = Array.from({ length: 1009 }, (_, n) => sentence(n, 300).slice(0, 1000));
const textOf = (n: number): string => TEXTS[n % TEXTS.length] ?? "";
const secret = (prefix: string, n: number): string =>
  prefix + String(n % INBOXES).padStart(32, "0");
const addressOf = (n: number): string => secret("agc_buzon_", n);
const tokenOf = (n: number): string => secret("agc_agente_", n);
const cardOf = (n: number, confirmation?: string): string =>
  JSON.stringify({ address: addressOf(n), title: `Card ${n}`, body: textOf(n), confirmation });

/** Copies of one real account, since a command for each would take longer than the load. */
async function addInboxes(storage: Storage): Promise<void> {
  addAccount(storage, "Model");
  const hashOf = (text: string): string =>
    `'${createHash("sha256").update(text).digest("base64url")}'`;
  for (let n = 0; n < INBOXES; n++) {
    const id = `substr(id, 1, length(id) - 3) || '${100 + n}'`;
    const name = `'inbox ${n}'`;
    const account_id = `(select id from accounts where name_key = ${name})`;
    for (const [table, changes] of Object.entries<Record<string, string>>({
      accounts: { id, name, name_key: name },
      addresses: { id, account_id, hash: hashOf(addressOf(n)) },
      grants: { id, account_id, hash: hashOf(tokenOf(n)) },
    }))
      await storage.sql(`${await copyOf(storage, table, changes)} from ${table} where rowid = 1`);
  }
}

export async function relay(sender: "address" | "token"): Promise<Target> {
  const storage = sqliteStorage();
  await addInboxes(storage);
  const service = await startRelay(storage);
  const path = "/api/v1/cards";
  const signed = (n: number): Record<string, string> => ({
    ...JSON_TYPE,
    authorization: `Bearer ${tokenOf(n + 1)}`,
    "idempotency-key": crypto.randomUUID(),
  });
  return {
    service,
    status: 201,
    request: (n) =>
      sender === "token"
        ? { path, headers: signed(n), body: cardOf(n, "approved") }
        : { path, headers: JSON_TYPE, body: cardOf(n) },
    stored: () => countOf(storage.sql, "deliveries join card_contents on card_seq = envelope_seq"),
    async settle() {
      while ((await storage.sql("select 1 from outbox where subject <> '' limit 1")).length > 0)
        await sleep(20);
    },
    indexed: () => countOf(storage.sql, "card_terms"),
  };
}

export async function bare(): Promise<Target> {
  const file = join(scratchFolder(), "bare.db");
  const program = fileURLToPath(programUrl("bare-server"));
  return {
    service: await startService((port) => ({ args: [program, file, String(port)] })),
    status: 201,
    request: (n) => ({ path: "/cards", headers: JSON_TYPE, body: cardOf(n) }),
    stored: () => countOf(sqliteAt(file), "cards"),
  };
}

export async function ntfy(command: string): Promise<Target> {
  // An empty configuration, so that the machine's own cannot name an upstream server.
  const cwd = scratchFolder({ "server.yml": "" });
  const service = await startService((port) => ({
    command,
    cwd,
    args: [
      "serve",
      "--config=server.yml",
      `--listen-http=127.0.0.1:${port}`,
      // A start-up query would set full sync on only one connection of its pool.
      "--cache-file=cache.db?_journal_mode=WAL&_synchronous=FULL",
      // With batches it would answer before it writes.
      "--cache-batch-size=0",
      "--cache-batch-timeout=0",
      "--visitor-request-limit-exempt-hosts=127.0.0.1",
      "--log-level=warn",
    ],
  }));
  return {
    service,
    status: 200,
    request: (n) => ({
      path: `/topic-${n % INBOXES}`,
      headers: { title: `Card ${n}` },
      body: textOf(n),
    }),
    stored: () => countOf(sqliteAt(join(cwd, "cache.db")), "messages"),
  };
}
