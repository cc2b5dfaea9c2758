import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Call, UserError } from "@mcp-cards/core";
import { firstFolderAmong, isFolder, realPathOf } from "@mcp-cards/core/internal";
import { type Character, characterIn, type Fields } from "../character-cards/character.js";
import { refusal } from "../language.js";
import { MAX_CARD_BYTES } from "../limits.js";
import { cardText } from "../markdown/card-text.js";
import { frontMatterOf } from "../markdown/front-matter.js";
import type { Section } from "../markdown/sections.js";
import {
  defaultRolesFolder,
  type Folders,
  foldersOf,
  type RolecardOptions,
  settings,
} from "../settings.js";
import { foldCase, unixLines } from "../text.js";
import { ParseCache } from "./cache.js";
import { EXAMPLE_CARD } from "./example.js";
import { nameOfFile } from "./file-names.js";
import { RoleFolder } from "./folder.js";
import { checkName } from "./names.js";
import { findProject, PROJECT_PREFIX, PROJECT_ROLES } from "./project.js";

export interface Card {
  name: string;
  folder: RoleFolder;
  content: string;
  /** An agent file's YAML header, which is part of no section. */
  frontMatter?: string;
  sections: Section[];
}

export interface ListedRole {
  /** With the project's prefix, if the person has a role of that name too. */
  name: string;
  folder: RoleFolder;
  file: string;
}

const MAX_NAMES_OFFERED = 30;
let collator: Intl.Collator | undefined;

/** Reads the person's cards and the project's. The constructor touches no file. */
export class Library {
  readonly #options: RolecardOptions;
  #cards = new ParseCache<Card>();
  #characters = new ParseCache<Character>();
  #folders: Folders | undefined;
  #start: string | undefined;

  constructor(options: RolecardOptions = {}) {
    this.#options = options;
  }

  /** The same library, in the project that the caller has open. */
  async forCall(call: Call): Promise<Library> {
    if (settings.project.read(process.env, this.#options.project) !== undefined) return this;
    const start = firstFolderAmong((await call.roots()) ?? []);
    if (!start) return this;
    const library = new Library(this.#options);
    library.#start = start;
    library.#folders = this.folders;
    library.#cards = this.#cards;
    library.#characters = this.#characters;
    return library;
  }

  /** The project's root, if there is a project. */
  get project(): string | undefined {
    const set = settings.project.read(process.env, this.#options.project);
    return set === undefined ? findProject(this.#start ?? process.cwd()) : set || undefined;
  }

  get userFolder(): RoleFolder {
    return new RoleFolder(this.folders.roles);
  }

  get projectFolder(): RoleFolder | undefined {
    const { project } = this;
    if (!project) return undefined;
    const folder = join(project, PROJECT_ROLES);
    const isOwn = isFolder(folder) && realPathOf(folder) === realPathOf(this.folders.roles);
    return isOwn ? undefined : new RoleFolder(folder, project);
  }

  /** The first use also sets up the default folder, if that is the one in use and it is new. */
  get folders(): Folders {
    if (!this.#folders) {
      const folders = foldersOf(this.#options);
      if (folders.roles === defaultRolesFolder() && mkdirSync(folders.roles, { recursive: true })) {
        writeFileSync(join(folders.roles, "example.md"), EXAMPLE_CARD);
      }
      this.#folders = folders;
    }
    return this.#folders;
  }

  get cacheEntries(): number {
    return this.#cards.size;
  }

  listed(): ListedRole[] {
    const rolesIn = (folder?: RoleFolder): ListedRole[] =>
      folder?.cardFiles().map((file) => ({ name: nameOfFile(file), folder, file })) ?? [];
    const all = rolesIn(this.userFolder);
    const taken = new Set(all.map(({ name }) => foldCase(name)));
    for (const role of rolesIn(this.projectFolder))
      all.push(
        taken.has(foldCase(role.name)) ? { ...role, name: PROJECT_PREFIX + role.name } : role,
      );
    collator ??= new Intl.Collator("zh");
    const { compare } = collator;
    return [...new Map(all.map((one) => [one.name, one])).values()].sort((one, other) =>
      compare(one.name, other.name),
    );
  }

  names(): string[] {
    return this.listed().map(({ name }) => name);
  }

  /** Undefined when there is no such card. */
  find(given: string, only?: RoleFolder): ListedRole | undefined {
    const [name, folder] = this.#resolve(given, only);
    const file = folder.fileOf(name);
    const prefix = folder.project && this.#userHas(name) ? PROJECT_PREFIX : "";
    return file ? { name: prefix + nameOfFile(file), folder, file } : undefined;
  }

  async read(given: string, only?: RoleFolder): Promise<Card | undefined> {
    const [wanted, folder] = this.#resolve(given, only);
    const name = checkName(wanted);
    const load = (file: string | undefined) => {
      const read = file && folder.read(file, MAX_CARD_BYTES);
      return read ? { ...read, folder, name: nameOfFile(file) } : undefined;
    };
    // The exact name is tried first, which saves listing the folder.
    const found = load(`${name}.md`) ?? load(folder.fileOf(name));
    if (!found) return undefined;
    const { sectionsOf } = await import("../markdown/sections.js");
    const { withImportedHeadingsEscaped } = await import("../character-cards/markdown.js");
    return this.#cards.get(found.path, found.bytes, () => {
      const content = cardText(found.bytes, found.path);
      const text = unixLines(content);
      const frontMatter = frontMatterOf(text);
      const imported = (): Fields | undefined => this.character(found)?.fields;
      const body = withImportedHeadingsEscaped(text.slice(frontMatter?.length), imported);
      const sections = sectionsOf(body, !frontMatter);
      return { name: found.name, folder, content, frontMatter, sections };
    });
  }

  /** Like `read`, but a missing card is an error. */
  async require(name: string): Promise<Card> {
    const card = await this.read(name);
    if (!card) throw this.unknown(name);
    return card;
  }

  /** The Character Card that a card was imported from. */
  character({ name, folder }: Pick<Card, "name" | "folder">): Character | undefined {
    const file = folder.companion(name, "json");
    if (!file) return undefined;
    return this.#characters.get(file.path, file.bytes, () => characterIn(file.bytes, file.path));
  }

  /** Names that hold `part`, in any letter case, with those that start with it first. */
  search(part: string): string[] {
    const wanted = foldCase(part);
    const rank = (name: string): number => (foldCase(name).startsWith(wanted) ? 0 : 1);
    return this.names()
      .filter((name) => foldCase(name).includes(wanted))
      .sort((one, other) => rank(one) - rank(other));
  }

  unknown(name: string): UserError {
    const names = [...new Set([...this.search(name), ...this.names()])];
    const shown = names.slice(0, MAX_NAMES_OFFERED);
    if (names.length > shown.length) shown.push(`… (+${names.length - shown.length})`);
    return refusal("role_not_found", name, shown, this.folders.roles);
  }

  #userHas(name: string): boolean {
    return this.userFolder
      .cardFiles()
      .some((file) => foldCase(nameOfFile(file)) === foldCase(name));
  }

  /** A name without its prefix, and where to look for it. The person's own card always comes first. */
  #resolve(given: string, only: RoleFolder | undefined): [name: string, folder: RoleFolder] {
    const name = given.trim();
    if (only) return [name, only];
    const { projectFolder } = this;
    if (!projectFolder) return [name, this.userFolder];
    if (name.startsWith(PROJECT_PREFIX)) return [name.slice(PROJECT_PREFIX.length), projectFolder];
    const isProjectRole = projectFolder.fileOf(name) && !this.#userHas(name);
    return [name, isProjectRole ? projectFolder : this.userFolder];
  }
}
