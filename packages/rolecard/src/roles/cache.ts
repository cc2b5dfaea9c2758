import { LRUCache } from "lru-cache";

/**
 * Remembers what was parsed from recent files. Callers read the file every time and the bytes are
 * compared, because a rewrite can keep both size and modification time.
 */
export class ParseCache<Parsed> {
  readonly #entries = new LRUCache<string, { bytes: Buffer; parsed: Parsed }>({
    max: 64,
    maxSize: 16 * 2 ** 20,
    sizeCalculation: ({ bytes }) => bytes.length || 1,
  });

  get size(): number {
    return this.#entries.size;
  }

  get(path: string, bytes: Buffer, parse: () => Parsed): Parsed {
    const known = this.#entries.get(path);
    const entry = known?.bytes.equals(bytes) ? known : { bytes, parsed: parse() };
    this.#entries.set(path, entry);
    return entry.parsed;
  }
}
