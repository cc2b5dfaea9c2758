import { join } from "node:path";
import { readBytes } from "@mcp-cards/core/files";
import { isFolder } from "@mcp-cards/core/internal";
import { MAX_IMPORT_BYTES, MAX_JSON_BYTES } from "../limits.js";
import { nfc } from "../text.js";
import {
  type Companion,
  companionFile,
  filesIn,
  isMarkdown,
  isReadme,
  nameOfFile,
} from "./file-names.js";
import { isRoleName } from "./names.js";
import { isSafeProjectFile } from "./project.js";

/** One folder of cards: the person's own, or with `project` the one in that project. */
export class RoleFolder {
  constructor(
    readonly path: string,
    readonly project?: string,
  ) {}

  cardFiles(): string[] {
    if (this.project && !isFolder(this.path)) return [];
    return filesIn(this.path).filter(
      (file) => isMarkdown(file) && isRoleName(nameOfFile(file)) && this.#isAllowed(file),
    );
  }

  // Files that have been on a Mac may spell an accent as two characters.
  fileOf(name: string): string | undefined {
    const files = this.cardFiles();
    if (files.includes(`${name}.md`)) return `${name}.md`;
    const wanted = nfc(name);
    return files.find((file) => nfc(nameOfFile(file)) === wanted);
  }

  read(file: string, maxBytes: number): { path: string; bytes: Buffer } | undefined {
    const path = join(this.path, file);
    const bytes = this.#isAllowed(file) ? readBytes(path, { maxBytes }) : undefined;
    return bytes && { path, bytes };
  }

  /** The Character Card data, picture or archive that a card was imported with. */
  companion(name: string, kind: Companion): { path: string; bytes: Buffer } | undefined {
    return this.read(
      companionFile(name, kind),
      kind === "json" ? MAX_JSON_BYTES : MAX_IMPORT_BYTES,
    );
  }

  #isAllowed(file: string): boolean {
    const { path, project } = this;
    return !isReadme(file) && (!project || isSafeProjectFile(project, join(path, file)));
  }
}
