import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { MODEL_URL } from "../model-location.js";
import { Encoder } from "./encoder.js";
import { ModelFile } from "./model-file.js";
import { cachePath, keyOf, readVectors, writeVectors } from "./vector-cache.js";
import { VectorTable } from "./vector-table.js";

/** Only this many of a list's last texts get vectors. */
const MAX_TEXTS = 20_000;
/** A search waits for this many missing vectors, about two seconds, and the rest follow it. */
const MAX_AWAITED_VECTORS = 300;
const LONGEST_WAIT_MS = 8000;
/** With more missing than this, a search does not wait, since most would still be missing. */
const MAX_MISSING_TO_WAIT = 3000;
/** The background work yields to calls, and goes on after this long without one. */
const QUIET_MS = 100;
const TEXTS_PER_UNSAVED = 1000;

let encoder: Encoder | undefined;

function loadEncoder(): Encoder {
  encoder ??= new Encoder(new ModelFile(MODEL_URL));
  return encoder;
}

interface Item {
  readonly text: string;
}

/** How near in meaning a query is to each text of a list that changes a little between searches. */
export class SemanticIndex {
  #items: readonly Item[] = [];
  #keys: number[] = [];
  #table: VectorTable | undefined;
  /** The texts that have no vector yet, with their keys. The last goes first. */
  #missing: [key: number, text: string][] = [];
  #path: string | undefined;
  #unsaved = 0;
  #isFilling = false;
  #lastCall = 0;
  #warned = false;

  /** Pauses background encoding, so that it does not slow a call. */
  postponeBackgroundWork(): void {
    this.#lastCall = performance.now();
  }

  /** A cosine for each item, or 0 where none is known. Undefined if there are no vectors. */
  async similarities(items: readonly Item[], query: string): Promise<Float32Array | undefined> {
    try {
      this.#update(items.slice(-MAX_TEXTS));
      const keys = this.#keys;
      if (this.#missing.length <= MAX_MISSING_TO_WAIT) {
        const deadline = performance.now() + LONGEST_WAIT_MS;
        for (let count = 0; count < MAX_AWAITED_VECTORS && performance.now() < deadline; count++) {
          if (!this.#encodeOne()) break;
          await nextTurn();
        }
        await this.#saveIfDue();
      }
      void this.#encodeInBackground();
      if (!this.#table || this.#table.isBlank) return undefined;
      const similarities = new Float32Array(items.length);
      const known = this.#table.similarities(loadEncoder().encode(query), keys);
      similarities.set(known, items.length - keys.length);
      return similarities;
    } catch (error) {
      this.#warn("Memory is searched by words alone, since its model did not load", error);
      return undefined;
    } finally {
      this.postponeBackgroundWork();
    }
  }

  #update(items: readonly Item[]): void {
    const [known, knownKeys] = [this.#items, this.#keys];
    if (items.length === known.length && items.every((item, at) => item === known[at])) return;
    const keys = items.map((item, at) =>
      item === known[at] ? (knownKeys[at] as number) : keyOf(item.text),
    );
    [this.#items, this.#keys] = [items, keys];
    if (!this.#path) {
      this.#path = cachePath(keys);
      const cached = readVectors(this.#path);
      if (cached && cached.keys.length <= MAX_TEXTS) this.#ensureTable().load(cached);
    }
    const table = this.#table;
    this.#missing = [];
    keys.forEach((key, at) => {
      if (!table?.has(key)) this.#missing.push([key, (items[at] as Item).text]);
    });
    // What was forgotten leaves the cache too.
    if (table && table.size > keys.length - this.#missing.length) {
      table.load(table.select(keys));
      this.#unsaved = Number.POSITIVE_INFINITY;
    }
  }

  #ensureTable(): VectorTable {
    this.#table ??= new VectorTable(loadEncoder().model.kernel, 2 * MAX_TEXTS);
    return this.#table;
  }

  /** False once nothing is missing. */
  #encodeOne(): boolean {
    const table = this.#ensureTable();
    const [key, text] = this.#missing.pop() ?? [];
    if (key === undefined || text === undefined) return false;
    if (table.has(key)) return true;
    const encoder = loadEncoder();
    table.add(key, encoder.isEnglish(text) ? encoder.encode(text) : undefined);
    this.#unsaved++;
    return true;
  }

  /** Its timers keep no process alive. */
  async #encodeInBackground(): Promise<void> {
    if (this.#isFilling) return;
    this.#isFilling = true;
    try {
      while (this.#missing.length > 0) {
        await sleep(1, undefined, { ref: false });
        const wait = this.#lastCall + QUIET_MS - performance.now();
        if (wait > 0) await sleep(wait, undefined, { ref: false });
        else if (this.#encodeOne()) await this.#saveIfDue();
      }
    } catch (error) {
      this.#warn("Memory is searched by words alone, since its model did not load", error);
    } finally {
      this.#isFilling = false;
    }
  }

  /** A large file is not written again for a few vectors, which are quicker to make anew. */
  async #saveIfDue(): Promise<void> {
    const isComplete = this.#missing.length === 0;
    const due = isComplete ? Math.ceil(this.#keys.length / TEXTS_PER_UNSAVED) : MAX_AWAITED_VECTORS;
    if (!this.#table || this.#unsaved < due) return;
    const replaced = this.#path;
    this.#path = cachePath(this.#keys);
    this.#unsaved = 0;
    await writeVectors(this.#path, this.#table.select(this.#keys), replaced).catch((error) =>
      this.#warn("Memory's vectors could not be cached, so each start makes them anew", error),
    );
  }

  #warn(what: string, error: unknown): void {
    if (!this.#warned) console.error(`context-card: ${what}: ${error}`);
    this.#warned = true;
  }
}
