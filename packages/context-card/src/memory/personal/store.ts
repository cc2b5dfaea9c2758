import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { findProjectRoot, isRepository } from "@mcp-cards/core/internal";
import { relativeName } from "../../project/files.js";
import type { Project } from "../../project/root.js";
import { joinStores } from "../fafm/joined-store.js";
import { namepointOf, shortName } from "../fafm/locations.js";
import { type FafmLocation, FafmStore } from "../fafm/store.js";
import { subfoldersWithMemory } from "../fafm/subfolders.js";
import type { MemoryStore } from "../store.js";
import { type FolderIdentity, identify, mainWorktreeOf } from "./folder-identity.js";
import { personalFolder, Registry, registryText } from "./registry.js";

/** While this stays the same, so does the store that `personalStore` gives. */
export const personalVersion = (root: string): string =>
  JSON.stringify(identify(root)) + registryText();

export async function personalStore(project: Project): Promise<MemoryStore> {
  const look = (registry: Registry): MemoryStore => new PersonalFiles(project, registry).store();
  const registry = new Registry();
  const store = look(registry);
  return registry.isChanged ? Registry.change(look) : store;
}

const fileName = (folder: string, key: string): string =>
  `${shortName(folder)}-${createHash("sha256").update(key).digest("hex").slice(0, 12)}.fafm`;

/** Before there was a registry, a file was known only by this name. */
const namedAfterPath = (folder: string): string => fileName(folder, folder);

/** One project's personal files. Folders are given relative to its root. */
class PersonalFiles {
  /** The root's place in the main worktree. */
  readonly #mainRoot: string;
  readonly #repository: FolderIdentity | undefined;
  readonly #unregistered: Set<string>;

  constructor(
    private readonly project: Project,
    private readonly registry: Registry,
  ) {
    const top = findProjectRoot(project.root) ?? project.root;
    const main = mainWorktreeOf(top);
    this.#mainRoot = join(main, relativeName(top, project.root));
    this.#repository = isRepository(top) ? identify(main) : undefined;
    const names = existsSync(personalFolder()) ? readdirSync(personalFolder()) : [];
    this.#unregistered = new Set(names.filter((name) => name.endsWith(".fafm")));
    for (const { files } of registry.entries)
      for (const { name } of files) this.#unregistered.delete(name);
  }

  store(): MemoryStore {
    const main = this.#locationOf("");
    const folders = this.#subfolders();
    return joinStores(
      main,
      folders.map((folder) => ({ folder, store: new FafmStore(this.#locationOf(folder)) })),
    );
  }

  #subfolders(): string[] {
    const entry = this.#repository && this.registry.find(this.#repository);
    const known = entry?.path === this.#mainRoot ? entry.files.map(({ folder }) => folder) : [];
    const mayBeMore =
      this.#unregistered.size > 0 ||
      this.registry.entries.some(({ mark, path }) => !mark && path !== this.#mainRoot);
    const found = mayBeMore
      ? subfoldersWithMemory(this.project, (folder) => this.#fileOf(folder) !== undefined)
      : [];
    return [...new Set([...known, ...found])].filter(Boolean).sort();
  }

  /** git deletes and recreates subfolders, so in a repository they are identified by relative path. */
  #anchorOf(folder: string): { top: FolderIdentity; inside: string } | undefined {
    const path = join(this.#mainRoot, folder);
    const top = this.#repository ?? identify(path);
    return top && { top, inside: relativeName(top.path, path) };
  }

  #fileOf(folder: string): string | undefined {
    const path = join(this.#mainRoot, folder);
    const anchor = this.#anchorOf(folder);
    if (!anchor) return undefined;
    const lookUp = (top: FolderIdentity | undefined, inside: string): string | undefined =>
      top && this.registry.find(top)?.files.find((file) => file.folder === inside)?.name;
    // The folder may have had memory before there was a repository around it.
    const known =
      lookUp(anchor.top, anchor.inside) ?? (anchor.inside ? lookUp(identify(path), "") : undefined);
    const old = namedAfterPath(path);
    if (known || !this.#unregistered.has(old)) return known;
    // A folder newer than the file's last change is another project at the same path.
    if (statSync(join(personalFolder(), old)).ctimeMs < anchor.top.born) return undefined;
    this.registry.add(anchor.top, anchor.inside, old);
    this.#unregistered.delete(old);
    return old;
  }

  #newName(folder: string): string {
    const { top, inside } = this.#anchorOf(folder) ?? {};
    return fileName(join(this.#mainRoot, folder), JSON.stringify([top?.stamp, top?.mark, inside]));
  }

  #registered(folder: string): string {
    const known = this.#fileOf(folder);
    const anchor = this.#anchorOf(folder);
    if (known || !anchor) return known ?? this.#newName(folder);
    const taken = new Set(
      this.registry.entries.flatMap(({ files }) => files.map(({ name }) => name)),
    );
    let name = this.#newName(folder);
    while (taken.has(name)) name = fileName(join(this.#mainRoot, folder), name);
    this.registry.add(anchor.top, anchor.inside, name);
    return name;
  }

  #locationOf(folder: string): FafmLocation {
    let name = this.#fileOf(folder);
    return {
      locate: () => {
        const path = name && join(personalFolder(), name);
        // The file is created and registered only by the first write.
        return path
          ? { name: path, path }
          : { name: "personal memory", path: join(personalFolder(), "none") };
      },
      prepare: async () => {
        name ??= await Registry.change((registry) =>
          new PersonalFiles(this.project, registry).#registered(folder),
        );
      },
      warnings: () => (name ? [] : this.#earlierFiles().map(importHint)),
      namepoint: namepointOf(join(this.#mainRoot, folder)),
      ownerOnly: true,
    };
  }

  /** The files of other folders that were last seen at this path, such as an earlier clone. */
  #earlierFiles(): string[] {
    const seenHere = this.registry.entries.filter(({ path }) => path === this.#mainRoot);
    const old = namedAfterPath(this.#mainRoot);
    return [
      ...seenHere.flatMap(({ files }) => files.map(({ name }) => name)),
      ...(this.#unregistered.has(old) ? [old] : []),
    ];
  }
}

const importHint = (name: string): string =>
  `Another folder at this path had personal memory. If that was this same project, the person can run: context-card memory import --scope personal "${join(personalFolder(), name)}"`;
