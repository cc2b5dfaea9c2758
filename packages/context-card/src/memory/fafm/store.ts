import { type Awaitable, counted, UserError } from "@mcp-cards/core";
import { formatBytes, withFileLock } from "@mcp-cards/core/files";
import { errorCode } from "@mcp-cards/core/internal";
import { CONCURRENT_SAVE } from "../../project/concurrent-save.js";
import type { ProjectFile } from "../../project/files.js";
import { FAFM_TYPE } from "../../sources.js";
import type { Origin } from "../origin.js";
import { isCopy, withId } from "../same-id.js";
import type { Fact, FactList, MemoryStore, StoreDescription } from "../store.js";
import { RESOLVE_ADVICE, unresolvedConflict } from "./conflict.js";
import { type DiskFile, MAX_FILE_BYTES, readDiskFile, writeDiskFile } from "./disk.js";
import { isSameFact } from "./fact.js";
import {
  applyChange,
  type FafmFile,
  readWithConflicts,
  withAdded,
  withHeader,
  withSpacers,
} from "./file.js";

const MAX_TRIES = 10;

export interface FafmLocation {
  /** Asked on every use, since the file may be renamed or replaced by a link. */
  locate(): ProjectFile;
  /** The store's address, for a new file's header. */
  namepoint: string;
  /** For a file that git merges: a name that no other branch or clone has. */
  writer?(): string | undefined;
  origins?: MemoryStore["origins"];
  /** Runs before each change. */
  prepare?(): Promise<void>;
  warnings?(): readonly string[];
  /** Makes the file readable by its owner alone. */
  ownerOnly?: boolean;
}

interface State {
  disk: DiskFile;
  file: FafmFile;
}

/** Facts in a .fafm file. Every call looks at the file, so edits by hand are always seen. */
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

  origins(): (fact: Fact) => Origin | undefined {
    return this.location.origins?.() ?? (() => undefined);
  }

  warnings(): readonly string[] {
    const conflicts = this.#last?.file.isConflicted
      ? [`${this.source} has a merge conflict, and both sides are shown. ${RESOLVE_ADVICE}`]
      : [];
    return [...conflicts, ...(this.location.warnings?.() ?? [])];
  }

  describe(): StoreDescription | undefined {
    const target = this.location.locate();
    const { file, disk } = this.#read(target);
    const { profile, legacyEntries } = file.header;
    const notice =
      legacyEntries > 0
        ? `${target.name} has ${counted(legacyEntries, "record")} under memory.entries. That list is kept, but only memory.facts is recalled.`
        : undefined;
    return disk.saved ? { profile, notice, content: file.bytes } : undefined;
  }

  put(facts: readonly Fact[]): Promise<readonly Fact[]> {
    return this.exclusively((held) => held.put(facts));
  }

  remove(id: string): Promise<Fact | undefined> {
    return this.exclusively((held) => held.remove(id));
  }

  /** `work` runs again, on the new facts, if an editor saves the file before its change is made. */
  async exclusively<T>(work: (facts: FactList) => Awaitable<T>): Promise<T> {
    await this.location.prepare?.();
    const target = this.location.locate();
    // The first read is the slow one, and other writers need not wait for it.
    if (!this.#last) this.#read(target);
    return withFileLock(target.path, async () => {
      for (let tries = 1; ; tries++) {
        try {
          return await work(this.#lockedList(target));
        } catch (error) {
          if (errorCode(error) !== CONCURRENT_SAVE || tries === MAX_TRIES) throw error;
        }
      }
    });
  }

  #lockedList(target: ProjectFile): FactList {
    const { namepoint } = this.location;
    let state = this.#read(target);
    if (state.file.isConflicted) throw unresolvedConflict(target.name);
    const writer = this.location.writer?.();
    // Two branches that both set `last_etched` would always conflict.
    const now = writer ? undefined : new Date();
    const save = async (file: FafmFile): Promise<void> => {
      if (file !== state.file) state = await this.#write(target, file, state);
    };
    return {
      list: () => state.file.facts,
      async put(facts) {
        const { file, replaced } = withFacts(state.file, target.name, facts, {
          namepoint,
          writer,
          now,
        });
        await save(file);
        return replaced;
      },
      async remove(id) {
        const [removed] = withId(state.file.facts, id);
        let { file } = state;
        for (const index of removed ? copiesOf(removed, file) : [])
          file = applyChange(file, target.name, { kind: "remove", index }, now);
        await save(file);
        return removed;
      },
    };
  }

  #read(target: ProjectFile): State {
    const disk = readDiskFile(target, this.#last?.disk);
    if (this.#last?.disk !== disk)
      this.#last = { disk, file: readWithConflicts(disk.bytes, target.name, this.#last?.file) };
    return this.#last;
  }

  async #write(target: ProjectFile, file: FafmFile, { disk }: State): Promise<State> {
    const content = disk.encode(file.bytes);
    if (content.length > MAX_FILE_BYTES) {
      throw new UserError({
        code: "memory_full",
        message: `${target.name} would pass its limit of ${formatBytes(MAX_FILE_BYTES)}.`,
        next: "Forget some facts first. Nothing was stored.",
      });
    }
    await writeDiskFile(target, disk, content, this.location.ownerOnly ? 0o600 : undefined);
    this.#last = { file, disk: { ...disk, saved: content, bytes: file.bytes } };
    return this.#last;
  }
}

/** Where the fact and its copies are, last first, so that removing one moves no other. */
const copiesOf = (fact: Fact, { facts }: FafmFile): number[] =>
  [...facts.keys()].filter((index) => isCopy(facts[index] as Fact, fact)).reverse();

/** The file with each fact in place of the one with its id and of that one's copies, or else added. */
function withFacts(
  start: FafmFile,
  name: string,
  facts: readonly Fact[],
  { namepoint, writer, now }: { namepoint: string; writer?: string; now?: Date },
): { file: FafmFile; replaced: Fact[] } {
  const ids = new Set(facts.map(({ id }) => id));
  const known = new Set(start.facts.filter(({ id }) => ids.has(id)).map(({ id }) => id));
  const added = new Map<string, Fact>();
  const replaced: Fact[] = [];
  let file = start;
  for (const fact of facts) {
    const sameId = known.has(fact.id) ? withId(file.facts, fact.id) : [];
    const old = sameId.find((one) => isCopy(one, fact)) ?? sameId[0];
    if (!old) {
      added.set(fact.id, fact);
      continue;
    }
    replaced.push(old);
    const kept = file.facts.indexOf(old);
    for (const index of copiesOf(old, file)) {
      const copy = file.facts[index] as Fact;
      const { date, commit, author } = old;
      // A copy with tags or the like of its own stays, and follows the text.
      const next =
        index === kept ? fact : { ...copy, text: fact.text, replacedBy: fact.replacedBy };
      if (index !== kept && isSameFact({ ...copy, date, commit, author }, old))
        file = applyChange(file, name, { kind: "remove", index }, now);
      else if (!isSameFact(copy, next))
        file = applyChange(file, name, { kind: "replace", index, old: copy, fact: next }, now);
    }
  }
  if (added.size > 0) {
    const all = [...added.values()];
    file = withHeader(file, name, namepoint, new Date());
    if (!writer) file = applyChange(file, name, { kind: "append", facts: all }, now);
    else file = withAdded(file, name, all, writer);
    // Added to a list that other branches add to, the spacers would themselves conflict.
    if (writer && start.facts.length === 0) file = withSpacers(file, name);
  }
  return { file, replaced };
}
