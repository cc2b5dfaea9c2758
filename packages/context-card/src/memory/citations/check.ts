import { getOrInsert } from "../../collections.js";
import { orUndefined } from "../../project/problems.js";
import type { Fact } from "../store.js";
import { type Citation, formatLocation, parseCitation } from "./citation.js";
import { citableFile, codeOf } from "./cited-files.js";
import type { TokenizedFile } from "./code.js";
import { Renames } from "./renames.js";

// Anything shorter turns up in unrelated files.
const MIN_TOKENS_TO_TRACK = 4;
const SEARCHED_BYTES = 4 * 2 ** 20;
// The share of its size that a file counts for once it has been tokenised.
const CACHED_FILE_COST = 0.02;

export interface CheckedCitation {
  state: "unchanged" | "moved" | "changed" | "gone";
  /** Where the code is now, or was last seen, as in `src/pay.js:1-4`. */
  place: string;
  path: string;
  /** The place that was cited, if that is another. */
  was?: string;
}

export interface CheckedFact extends Fact {
  readonly citations?: readonly CheckedCitation[];
}

export const isStale = ({ citations = [] }: CheckedFact): boolean =>
  citations.some(({ state }) => state === "changed" || state === "gone");

/** Checks citations against the project as it is now. Make a new one for each call. */
export class CitationCheck {
  readonly #codes = new Map<string, TokenizedFile | undefined>();
  readonly #sizes = new Map<string, number | undefined>();
  readonly #renames: Renames;

  /** `searchable` is how many bytes it may read in search of files that were renamed. */
  constructor(
    private readonly root: string,
    private searchable = SEARCHED_BYTES,
  ) {
    this.#renames = new Renames(root);
  }

  readonly checked = (fact: Fact): CheckedFact =>
    fact.files
      ? { ...fact, citations: fact.files.map((one) => this.#check(parseCitation(one), fact)) }
      : fact;

  /** Whether `fact` cites that file, or something in that folder, or a folder that holds it. */
  isAbout(fact: Fact, path: string): boolean {
    const overlaps = (cited: string): boolean =>
      path === "" || `${cited}/`.startsWith(`${path}/`) || path.startsWith(`${cited}/`);
    return (fact.files ?? []).some((written) => {
      const cited = parseCitation(written);
      if (overlaps(cited.path)) return true;
      return this.#sizeOf(cited.path) === undefined && overlaps(this.#check(cited, fact).path);
    });
  }

  #check(cited: Citation, fact: Fact): CheckedCitation {
    const result = (state: CheckedCitation["state"], now = cited): CheckedCitation => ({
      state,
      place: formatLocation(now),
      path: now.path,
      ...(formatLocation(now) !== formatLocation(cited) && { was: formatLocation(cited) }),
    });
    const isThere = this.#sizeOf(cited.path) !== undefined;
    const path = isThere ? cited.path : this.#newPath(cited, fact);
    if (!path) return result("gone");
    const now = this.#find(cited, path);
    if (!now) return result("changed", { ...cited, path });
    return result(formatLocation(now) === formatLocation(cited) ? "unchanged" : "moved", now);
  }

  #find({ lines, fingerprint }: Citation, path: string): Citation | undefined {
    if (!fingerprint) return { path, lines };
    const read = (): TokenizedFile => codeOf(citableFile(this.root, path));
    const code = getOrInsert(this.#codes, path, () => orUndefined(read));
    if (!lines) return code?.fingerprint() === fingerprint ? { path } : undefined;
    const now = code?.find(fingerprint, lines);
    return now && { path, lines: now };
  }

  #newPath(cited: Citation, { commit }: Fact): string | undefined {
    const renamed = this.#renames.byGit(cited.path, commit);
    if (renamed && this.#sizeOf(renamed) !== undefined) return renamed;
    if (!(Number.parseInt(cited.fingerprint ?? "", 10) >= MIN_TOKENS_TO_TRACK)) return undefined;
    return this.#renames.candidates(cited.path, commit).find((path) => {
      const cost =
        (this.#sizeOf(path) ?? Infinity) * (this.#codes.has(path) ? CACHED_FILE_COST : 1);
      if (cost > this.searchable) return false;
      this.searchable -= cost;
      return this.#find(cited, path);
    });
  }

  /** Undefined for what is missing, or may not be read. */
  #sizeOf(path: string): number | undefined {
    const read = (): number | undefined => citableFile(this.root, path).stats?.size;
    return getOrInsert(this.#sizes, path, () => orUndefined(read));
  }
}
