import { join } from "node:path";
import { readBytes } from "@mcp-cards/core/files";
import { isFolder } from "@mcp-cards/core/internal";
import { composed } from "../unicode.js";
import { filesIn, isMarkdown, isReadme, nameOfFile } from "./folder.js";
import { isRoleName } from "./names.js";
import { staysInProject } from "./project.js";

/** One folder of cards: the person's own, or with `project` the one in that project. */
export class Shelf {
  constructor(
    readonly folder: string,
    readonly project?: string,
  ) {}

  cardFiles(): string[] {
    if (this.project && !isFolder(this.folder)) return [];
    return filesIn(this.folder).filter(
      (file) => isMarkdown(file) && isRoleName(nameOfFile(file)) && this.#offers(file),
    );
  }

  // Files that have been on a Mac may spell an accent as two characters.
  fileOf(name: string): string | undefined {
    const files = this.cardFiles();
    if (files.includes(`${name}.md`)) return `${name}.md`;
    const wanted = composed(name);
    return files.find((file) => composed(nameOfFile(file)) === wanted);
  }

  read(file: string, maxBytes: number): { path: string; bytes: Buffer } | undefined {
    const path = join(this.folder, file);
    const bytes = this.#offers(file) ? readBytes(path, { maxBytes }) : undefined;
    return bytes && { path, bytes };
  }

  #offers(file: string): boolean {
    const { folder, project } = this;
    return !isReadme(file) && (!project || staysInProject(project, join(folder, file)));
  }
}
