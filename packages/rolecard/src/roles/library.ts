import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { UserError } from "@mcp-cards/core";
import { readBytes } from "@mcp-cards/core/files";
import { type Character, characterIn, type Fields } from "../character-cards/character.js";
import { refusal } from "../language.js";
import { MAX_CARD_BYTES, MAX_JSON_BYTES } from "../limits.js";
import type { Section } from "../persona/sections.js";
import { defaultRolesFolder, type Folders, foldersOf, type RolecardOptions } from "../settings.js";
import { composed, fold } from "../unicode.js";
import { ParseCache } from "./cache.js";
import { cardText } from "./card-text.js";
import { EXAMPLE_CARD } from "./example.js";
import { companionFile, filesIn, isMarkdown, nameOfFile } from "./folder.js";
import { checkName, isRoleName } from "./names.js";

export interface Card {
  name: string;
  content: string;
  sections: Section[];
}

const MAX_NAMES_OFFERED = 30;
let collator: Intl.Collator | undefined;

/** Reads the cards in one folder. Making one touches nothing. */
export class Library {
  readonly #options: RolecardOptions;
  readonly #cards = new ParseCache<Card>();
  readonly #characters = new ParseCache<Character>();
  #folders: Folders | undefined;

  constructor(options: RolecardOptions = {}) {
    this.#options = options;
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

  names(): string[] {
    collator ??= new Intl.Collator("zh");
    return [...new Set(this.#files().map(nameOfFile))].sort(collator.compare);
  }

  /** The name as it is listed, or undefined when there is no such card. */
  find(name: string): string | undefined {
    const file = this.#fileOf(name);
    return file && nameOfFile(file);
  }

  async read(given: string): Promise<Card | undefined> {
    const name = checkName(given);
    const load = (file: string | undefined) => {
      const path = file && join(this.folders.roles, file);
      const bytes = path && readBytes(path, { maxBytes: MAX_CARD_BYTES });
      return bytes ? { path, bytes, name: nameOfFile(file) } : undefined;
    };
    // The usual spelling costs no look through the folder.
    const found = load(`${name}.md`) ?? load(this.#fileOf(name));
    if (!found) return undefined;
    const { sectionsOf } = await import("../persona/sections.js");
    const { withImportedHeadingsEscaped } = await import("../character-cards/markdown.js");
    return this.#cards.get(found.path, found.bytes, () => {
      const content = cardText(found.bytes, found.path);
      const imported = (): Fields | undefined => this.character(found)?.fields;
      const sections = sectionsOf(withImportedHeadingsEscaped(content, imported));
      return { name: found.name, content, sections };
    });
  }

  /** Like `read`, but a missing card is an error. */
  async require(name: string): Promise<Card> {
    const card = await this.read(name);
    if (!card) throw this.unknown(name);
    return card;
  }

  /** The Character Card that a card was imported from. */
  character({ name }: Pick<Card, "name">): Character | undefined {
    const path = join(this.folders.roles, companionFile(name, "json"));
    const bytes = readBytes(path, { maxBytes: MAX_JSON_BYTES });
    return bytes && this.#characters.get(path, bytes, () => characterIn(bytes, path));
  }

  /** Names that hold `part`, in any letter case, with those that start with it first. */
  search(part: string): string[] {
    const wanted = fold(part);
    const rank = (name: string): number => (fold(name).startsWith(wanted) ? 0 : 1);
    return this.names()
      .filter((name) => fold(name).includes(wanted))
      .sort((one, other) => rank(one) - rank(other));
  }

  unknown(name: string): UserError {
    const names = [...new Set([...this.search(name), ...this.names()])];
    const shown = names.slice(0, MAX_NAMES_OFFERED);
    if (names.length > shown.length) shown.push(`… (+${names.length - shown.length})`);
    return refusal(
      "role_not_found",
      [
        `No role card is named ${JSON.stringify(name)}.`,
        names.length > 0
          ? `Choose one of: ${shown.join(", ")}.`
          : `There are none yet: put a .md file in ${this.folders.roles}.`,
      ],
      [
        `角色不存在：${name}（可用角色：${shown.join("、") || "（空）"}）`,
        "请选择已有角色，或先添加角色卡。",
      ],
    );
  }

  #files(): string[] {
    return filesIn(this.folders.roles).filter(
      (file) => isMarkdown(file) && isRoleName(nameOfFile(file)),
    );
  }

  // Files that have been on a Mac may spell an accent as two characters.
  #fileOf(name: string): string | undefined {
    const files = this.#files();
    if (files.includes(`${name}.md`)) return `${name}.md`;
    const wanted = composed(name);
    return files.find((file) => composed(nameOfFile(file)) === wanted);
  }
}
