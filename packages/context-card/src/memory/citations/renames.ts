import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { getOrInsert } from "../../collections.js";
import { sourceFolders } from "../../project/folders.js";
import { gitOutput } from "../../project/git.js";

const MAX_FOLDERS = 2000;
const MAX_CANDIDATES = 200;
const MAX_COMMITS = 20;

interface Changes {
  renamed: Map<string, string>;
  /** Files added since the commit. */
  added: string[];
}

/** Where a file that is missing may have gone. */
export class Renames {
  readonly #since = new Map<string, Changes | undefined>();
  readonly #newestByExtension = new Map<string, string[]>();
  #untracked: string[] | undefined;
  #files: string[] | undefined;

  constructor(private readonly root: string) {}

  /** git detects a rename even if the file was also edited. */
  byGit(path: string, commit: string | undefined): string | undefined {
    return this.#changesSince(commit)?.renamed.get(path);
  }

  /** The likeliest first. */
  candidates(path: string, commit: string | undefined): string[] {
    const { name, ext } = posix.parse(path);
    const changes = this.#changesSince(commit);
    const files = changes ? [...this.#untrackedFiles(), ...changes.added] : this.#allFiles();
    return [
      ...files.filter((file) => file.includes(name) && posix.parse(file).name === name),
      ...(changes ? files.filter((file) => file.endsWith(ext)) : this.#newest(ext)),
    ].slice(0, MAX_CANDIDATES);
  }

  #changesSince(commit = ""): Changes | undefined {
    // The commit comes from the memory file and goes into a command, so it is validated.
    if (!/^[0-9a-f]{7,64}$/.test(commit)) return undefined;
    if (!this.#since.has(commit) && this.#since.size < MAX_COMMITS) {
      const flags = ["--cached", "--relative", "-M", "-z", "--name-status", "--diff-filter=AR"];
      const listing = gitOutput(this.root, "diff-index", ...flags, commit, "--");
      this.#since.set(commit, listing === undefined ? undefined : changesIn(listing));
    }
    return this.#since.get(commit);
  }

  #untrackedFiles(): string[] {
    this.#untracked ??= gitOutput(this.root, "ls-files", "-z", "-o", "--exclude-standard")?.split(
      "\0",
    );
    return this.#untracked?.filter(Boolean) ?? [];
  }

  #allFiles(): string[] {
    if (this.#files) return this.#files;
    this.#files = [];
    let visited = 0;
    for (const { name, entries } of sourceFolders(this.root)) {
      if (++visited > MAX_FOLDERS) break;
      for (const entry of entries)
        if (entry.isFile()) this.#files.push(posix.join(name, entry.name));
    }
    return this.#files;
  }

  /** A rename sets a file's ctime. */
  #newest(extension: string): string[] {
    const changedAt = (file: string): number =>
      statSync(join(this.root, file), { throwIfNoEntry: false })?.ctimeMs ?? 0;
    return getOrInsert(this.#newestByExtension, extension, () =>
      this.#allFiles()
        .filter((file) => posix.extname(file) === extension)
        .map((file) => ({ file, at: changedAt(file) }))
        .sort((one, other) => other.at - one.at)
        .map(({ file }) => file),
    );
  }
}

function changesIn(listing: string): Changes {
  const changes: Changes = { renamed: new Map(), added: [] };
  for (const [, added, from = "", to = ""] of listing.matchAll(
    /A\0([^\0]+)\0|R\d*\0([^\0]+)\0([^\0]+)\0/gy,
  )) {
    if (added) changes.added.push(added);
    else changes.renamed.set(from, to);
  }
  return changes;
}
