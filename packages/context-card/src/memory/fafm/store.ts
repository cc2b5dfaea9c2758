import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "@mcp-cards/core";
import { formatBytes, readBytes, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import type { ProjectFile } from "../../project/files.js";
import { FAFM_TYPE } from "../../sources.js";
import type { Fact, MemoryStore, StoreDescription } from "../store.js";
import { isSameFact } from "./fact.js";
import { changed, type FafmFile, readFafm, withHeader } from "./file.js";
import { type SavedForm, savedForm } from "./saved-form.js";
import { fileHolds } from "./unchanged.js";

export const MAX_FILE_BYTES = 64 * 2 ** 20;

interface FafmLocation {
  /** Asked on every use, since the file may be renamed or replaced by a link. */
  locate(): ProjectFile;
  /** The store's address, for a new file's header. */
  namepoint: string;
  /** Makes the file and its folder, which may not exist yet, readable by their owner alone. */
  ownerOnly?: boolean;
}

interface State extends Pick<SavedForm, "restore"> {
  file: FafmFile;
  /** The bytes on disk, if there is a file. */
  saved: Buffer | undefined;
}

/** Facts in a .fafm file. The file is read on every call, so edits by hand are always seen. */
export class FafmStore implements MemoryStore {
  readonly mediaType = FAFM_TYPE;
  #last: State | undefined;

  constructor(private readonly location: FafmLocation) {}

  get source(): string {
    return this.location.locate().name;
  }

  list(): readonly Fact[] {
    return this.#read(this.location.locate()).file.facts;
  }

  describe(): StoreDescription | undefined {
    const place = this.location.locate();
    const { file, saved } = this.#read(place);
    const { profile, legacyEntries } = file.header;
    const notice =
      legacyEntries > 0
        ? `${place.name} has ${legacyEntries} record(s) under memory.entries. They are kept, but only memory.facts is recalled.`
        : undefined;
    return saved ? { profile, notice, content: file.bytes } : undefined;
  }

  async put(facts: readonly Fact[]): Promise<Fact[]> {
    const replaced: Fact[] = [];
    await this.#update((start, name, now) => {
      let file = start;
      const added = new Map<string, Fact>();
      const indexOf = indexFinder(start.facts, facts.length);
      for (const fact of facts) {
        const index = indexOf(fact.id);
        const old = file.facts[index];
        if (!old) added.set(fact.id, fact);
        else replaced.push(old);
        if (old && !isSameFact(old, fact))
          file = changed(file, name, { kind: "replace", index, old, fact }, now);
      }
      if (added.size === 0) return file;
      file = withHeader(file, name, this.location.namepoint, now);
      return changed(file, name, { kind: "append", facts: [...added.values()] }, now);
    });
    return replaced;
  }

  async remove(id: string): Promise<Fact | undefined> {
    let removed: Fact | undefined;
    await this.#update((file, name, now) => {
      const index = file.facts.findIndex((fact) => fact.id === id);
      removed = file.facts[index];
      return removed ? changed(file, name, { kind: "remove", index }, now) : file;
    });
    return removed;
  }

  #read({ path, name }: ProjectFile): State {
    if (this.#last?.saved && fileHolds(path, this.#last.saved)) return this.#last;
    const saved = readBytes(path, { maxBytes: MAX_FILE_BYTES, name });
    const { bytes, restore } = savedForm(saved ?? Buffer.alloc(0), name);
    this.#last = { file: readFafm(bytes, name, this.#last?.file), saved, restore };
    return this.#last;
  }

  async #update(change: (file: FafmFile, name: string, now: Date) => FafmFile): Promise<void> {
    const place = this.location.locate();
    const { ownerOnly } = this.location;
    if (ownerOnly) mkdirSync(dirname(place.path), { recursive: true, mode: 0o700 });
    // The first read is the slow one, and other writers need not wait for it.
    if (!this.#last) this.#read(place);
    await withFileLock(place.path, async () => {
      const { file, restore } = this.#read(place);
      const next = change(file, place.name, new Date());
      if (next === file) return;
      const content = restore(next.bytes);
      if (content.length > MAX_FILE_BYTES) {
        throw new UserError({
          code: "memory_full",
          message: `${place.name} would pass its limit of ${formatBytes(MAX_FILE_BYTES)}.`,
          next: "Forget some facts first. Nothing was stored.",
        });
      }
      await writeFileAtomic(place.path, content, ownerOnly ? { mode: 0o600 } : {});
      this.#last = { file: next, saved: content, restore };
    });
  }
}

/** Finds the first fact with an id: by a scan for one lookup, and by a table for an import's many. */
function indexFinder(facts: readonly Fact[], lookups: number): (id: string) => number {
  if (lookups <= 1) return (id) => facts.findIndex((fact) => fact.id === id);
  const indexes = new Map(facts.map((fact, index) => [fact.id, index] as const).reverse());
  return (id) => indexes.get(id) ?? -1;
}
