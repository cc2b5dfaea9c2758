// Which personal files belong to which project. It is kept beside them, out of any project's reach.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { readText, userDataPath, withFileLock, writeFileAtomic } from "@mcp-cards/core/files";
import * as z from "zod";
import { damagedFile } from "../../project/parse-errors.js";
import { ensureMark, type FolderIdentity, identify, markOf } from "./folder-identity.js";

const MAX_REGISTRY_BYTES = 16 * 2 ** 20;

const Entry = z.object({
  path: z.string(),
  device: z.string(),
  born: z.number(),
  /** Every stamp that the project has had. */
  stamps: z.array(z.string()),
  mark: z.string().optional(),
  /** The stamp of the personal folder itself, when the project was last seen. */
  seenFrom: z.string().optional(),
  /** `folder` is relative to the project, and "" for the project itself. */
  files: z.array(z.object({ folder: z.string(), name: z.string().regex(/^[^\\/]+\.fafm$/) })),
});
type Entry = z.infer<typeof Entry>;

export const personalFolder = (): string => userDataPath("context-card", "personal");
const registryPath = (): string => join(personalFolder(), "projects.json");

export const registryText = (): string =>
  readText(registryPath(), { maxBytes: MAX_REGISTRY_BYTES })?.text ?? "[]";

export class Registry {
  readonly entries: Entry[];
  readonly #here = identify(personalFolder())?.stamp;
  readonly #asRead: string;

  /** With `mayMark`, ids are written into repositories. Set it only if the registry will be saved. */
  constructor(private readonly mayMark = false) {
    const text = registryText();
    try {
      this.entries = z.array(Entry).parse(JSON.parse(text));
    } catch {
      throw damagedFile(registryPath(), "not a list of projects");
    }
    this.#asRead = JSON.stringify(this.entries);
  }

  /** Runs `work` with other writers kept out, and saves what it changed. */
  static async change<T>(work: (registry: Registry) => T): Promise<T> {
    mkdirSync(personalFolder(), { recursive: true, mode: 0o700 });
    return withFileLock(registryPath(), async () => {
      const registry = new Registry(true);
      const result = work(registry);
      const text = `${JSON.stringify(registry.entries, null, 2)}\n`;
      if (registry.isChanged) await writeFileAtomic(registryPath(), text, { mode: 0o600 });
      return result;
    });
  }

  get isChanged(): boolean {
    return JSON.stringify(this.entries) !== this.#asRead;
  }

  /** The folder's entry, brought up to date with where it is now. */
  find(folder: FolderIdentity): Entry | undefined {
    const movedHere = (): Entry[] => this.entries.filter((one) => cameFromAnotherDisk(one, folder));
    const entry =
      this.entries.find((one) => isSameFolder(one, folder)) ??
      this.entries.findLast((one) => this.#wasRestored(one, folder)) ??
      movedHere().find((_one, _index, all) => all.length === 1);
    return entry && this.#update(entry, folder);
  }

  add(top: FolderIdentity, folder: string, name: string): void {
    let entry = this.find(top);
    if (!entry) {
      entry = this.#update({ path: "", device: "", born: 0, stamps: [], files: [] }, top);
      this.entries.push(entry);
    }
    entry.files.push({ folder, name });
  }

  #update(entry: Entry, folder: FolderIdentity): Entry {
    if (this.mayMark) folder.mark ??= ensureMark(folder.path);
    const { stamp, ...now } = folder;
    if (!entry.stamps.includes(stamp)) entry.stamps.push(stamp);
    return Object.assign(entry, now, { seenFrom: this.#here });
  }

  /** Same path, new inode: the disk renumbers inodes, or both folders were restored from a backup. */
  #wasRestored(entry: Entry, { path, mark, born }: FolderIdentity): boolean {
    if (entry.path !== path || entry.mark !== mark) return false;
    return (
      entry.seenFrom !== this.#here || (entry.born === born && (born > 0 || mark !== undefined))
    );
  }
}

// A folder that was emptied and cloned into keeps its stamp, and loses its mark.
const isSameFolder = (entry: Entry, { stamp, mark }: FolderIdentity): boolean =>
  entry.stamps.includes(stamp) && (entry.mark === undefined || entry.mark === mark);

const cameFromAnotherDisk = (entry: Entry, { mark, device }: FolderIdentity): boolean =>
  mark !== undefined &&
  entry.mark === mark &&
  entry.device !== device &&
  markOf(entry.path) !== mark;
