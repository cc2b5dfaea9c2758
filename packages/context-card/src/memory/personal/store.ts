import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { findProjectRoot, isRepository } from "@mcp-cards/core/internal";
import { nameIn } from "../../project/files.js";
import type { Project } from "../../project/root.js";
import { namepointOf, shortName } from "../fafm/locations.js";
import { FafmStore } from "../fafm/store.js";
import { subfoldersWithMemory } from "../fafm/subfolders.js";
import { joined } from "../joined-store.js";
import type { MemoryStore } from "../store.js";
import { type FolderIdentity, identify, mainWorktreeOf } from "./folder-identity.js";
import { personalFolder, Register, registerText } from "./registry.js";

/** While this stays the same, so does the store that `personalStore` gives. */
export const personalVersion = (root: string): string =>
  JSON.stringify(identify(root)) + registerText();

export async function personalStore(project: Project): Promise<MemoryStore> {
  const look = (register: Register): MemoryStore => new PersonalFiles(project, register).store();
  const register = new Register();
  const store = look(register);
  return register.isChanged ? Register.change(look) : store;
}

const fileName = (folder: string, key: string): string =>
  `${shortName(folder)}-${createHash("sha256").update(key).digest("hex").slice(0, 12)}.fafm`;

/** Before there was a register, a file was known only by this name. */
const namedAfterPath = (folder: string): string => fileName(folder, folder);

/** One project's personal files. Folders are given relative to its root. */
class PersonalFiles {
  /** The root's place in the main worktree. */
  readonly #home: string;
  readonly #repository: FolderIdentity | undefined;
  readonly #unregistered: Set<string>;

  constructor(
    private readonly project: Project,
    private readonly register: Register,
  ) {
    const top = findProjectRoot(project.root) ?? project.root;
    const main = mainWorktreeOf(top);
    this.#home = join(main, nameIn(top, project.root));
    this.#repository = isRepository(top) ? identify(main) : undefined;
    const names = existsSync(personalFolder()) ? readdirSync(personalFolder()) : [];
    this.#unregistered = new Set(names.filter((name) => name.endsWith(".fafm")));
    for (const { files } of register.entries)
      for (const { name } of files) this.#unregistered.delete(name);
  }

  store(): MemoryStore {
    const main = this.#storeOf("");
    const folders = this.#subfolders();
    return joined(
      main,
      folders.map((folder) => ({ folder, store: this.#storeOf(folder) })),
    );
  }

  #subfolders(): string[] {
    const entry = this.#repository && this.register.find(this.#repository);
    const known = entry?.path === this.#home ? entry.files.map(({ folder }) => folder) : [];
    const mayBeMore =
      this.#unregistered.size > 0 ||
      this.register.entries.some(({ mark, path }) => !mark && path !== this.#home);
    const found = mayBeMore
      ? subfoldersWithMemory(this.project, (folder) => this.#fileOf(folder) !== undefined)
      : [];
    return [...new Set([...known, ...found])].filter(Boolean).sort();
  }

  /** git deletes and makes subfolders at will, so in a repository they go by their path in it. */
  #anchorOf(folder: string): { top: FolderIdentity; inside: string } | undefined {
    const path = join(this.#home, folder);
    const top = this.#repository ?? identify(path);
    return top && { top, inside: nameIn(top.path, path) };
  }

  #fileOf(folder: string): string | undefined {
    const path = join(this.#home, folder);
    const anchor = this.#anchorOf(folder);
    if (!anchor) return undefined;
    const lookUp = (top: FolderIdentity | undefined, inside: string): string | undefined =>
      top && this.register.find(top)?.files.find((file) => file.folder === inside)?.name;
    // The folder may have had memory before there was a repository around it.
    const known =
      lookUp(anchor.top, anchor.inside) ?? (anchor.inside ? lookUp(identify(path), "") : undefined);
    const old = namedAfterPath(path);
    if (known || !this.#unregistered.has(old)) return known;
    // A folder that was made after the file's last change has only taken over the path.
    if (statSync(join(personalFolder(), old)).ctimeMs < anchor.top.born) return undefined;
    this.register.add(anchor.top, anchor.inside, old);
    this.#unregistered.delete(old);
    return old;
  }

  #newName(folder: string): string {
    const { top, inside } = this.#anchorOf(folder) ?? {};
    return fileName(join(this.#home, folder), JSON.stringify([top?.stamp, top?.mark, inside]));
  }

  #registered(folder: string): string {
    const known = this.#fileOf(folder);
    const anchor = this.#anchorOf(folder);
    if (known || !anchor) return known ?? this.#newName(folder);
    const taken = new Set(
      this.register.entries.flatMap(({ files }) => files.map(({ name }) => name)),
    );
    let name = this.#newName(folder);
    while (taken.has(name)) name = fileName(join(this.#home, folder), name);
    this.register.add(anchor.top, anchor.inside, name);
    return name;
  }

  #storeOf(folder: string): MemoryStore {
    let name = this.#fileOf(folder);
    return new FafmStore({
      locate: () => {
        const path = name && join(personalFolder(), name);
        // Reading leaves no trace, so until the first write there is no file to name.
        return path
          ? { name: path, path }
          : { name: "personal memory", path: join(personalFolder(), "none") };
      },
      prepare: async () => {
        name ??= await Register.change((register) =>
          new PersonalFiles(this.project, register).#registered(folder),
        );
      },
      warnings: () => (name ? [] : this.#earlierFiles().map(offerOf)),
      namepoint: namepointOf(join(this.#home, folder)),
      ownerOnly: true,
    });
  }

  /** Those of other folders that were last seen at this path, such as an earlier clone. */
  #earlierFiles(): string[] {
    const seenHere = this.register.entries.filter(({ path }) => path === this.#home);
    const old = namedAfterPath(this.#home);
    return [
      ...seenHere.flatMap(({ files }) => files.map(({ name }) => name)),
      ...(this.#unregistered.has(old) ? [old] : []),
    ];
  }
}

const offerOf = (name: string): string =>
  `Another folder at this path had personal memory. If that was this same project, the person can run: context-card memory import --scope personal "${join(personalFolder(), name)}"`;
