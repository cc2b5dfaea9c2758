import { randomBytes } from "node:crypto";
import { setMaxListeners } from "node:events";
import { log } from "./log.js";
import { type GuardedClient, guardedClient, type Resolver } from "./network/client.js";
import type { Settings } from "./settings.js";
import { openStore } from "./storage/open.js";
import type { Db } from "./storage/schema.js";
import type { Store } from "./storage/store.js";
import { storedValue, storeValue } from "./storage/values.js";

/** What every service works with. */
export interface Relay {
  store: Store;
  settings: Settings;
  /** Where people reach this relay, for links. It never comes from a request. */
  origin: string;
  /** Shared by all instances. Derive a key from it for each purpose. */
  secret: Buffer;
  /** Aborted when the relay begins to stop, which ends every wait. */
  stopping: AbortController;
  client: GuardedClient;
}

export async function openRelay(settings: Settings, resolver?: Resolver): Promise<Relay> {
  log.level = settings.logLevel;
  const store = await openStore(settings);
  const stored = (db: Db): Promise<string | undefined> => storedValue(db, "secret");
  const secret =
    (await store.read(stored)) ??
    (await store.write(
      { names: ["secret"] },
      async (tx) => (await stored(tx)) ?? storeValue(tx, "secret", randomBytes(32).toString("hex")),
    ));
  const origin = await store.read((db) => originOf(db, settings));
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const client = guardedClient(settings.allowedNetworks, stopping.signal, resolver);
  return { store, settings, origin, secret: Buffer.from(secret, "hex"), stopping, client };
}

/** A command may lack the settings that the running relay was given. */
export const originOf = async (db: Db, { host, port, publicUrl }: Settings): Promise<string> =>
  publicUrl ??
  (await storedValue(db, "origin")) ??
  `http://${host.includes(":") ? `[${host}]` : host}:${port}`;

export async function recordOrigin(relay: Relay, origin: string): Promise<void> {
  relay.origin = origin;
  if ((await relay.store.read((db) => storedValue(db, "origin"))) !== origin)
    await relay.store.write({}, (tx) => storeValue(tx, "origin", origin));
}
