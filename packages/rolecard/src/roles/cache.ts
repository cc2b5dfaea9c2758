const MAX_ENTRIES = 64;
const MAX_BYTES = 16 * 2 ** 20;

/**
 * Remembers what was parsed from recent files. Callers read the file every time and the bytes are
 * compared, because a rewrite can keep both size and modification time. Every launch loads this,
 * and lru-cache would add milliseconds to each.
 */
export class ParseCache<Parsed> {
  readonly #entries = new Map<string, { bytes: Buffer; parsed: Parsed }>();
  #bytes = 0;

  get size(): number {
    return this.#entries.size;
  }

  get(path: string, bytes: Buffer, parse: () => Parsed): Parsed {
    const known = this.#entries.get(path);
    const entry = known?.bytes.equals(bytes) ? known : { bytes, parsed: parse() };
    this.#drop(path);
    this.#entries.set(path, entry);
    this.#bytes += bytes.length;
    for (const oldest of this.#entries.keys()) {
      if (this.#entries.size <= MAX_ENTRIES && this.#bytes <= MAX_BYTES) break;
      this.#drop(oldest);
    }
    return entry.parsed;
  }

  #drop(path: string): void {
    this.#bytes -= this.#entries.get(path)?.bytes.length ?? 0;
    this.#entries.delete(path);
  }
}
