import { UserError } from "@mcp-cards/core";
import { getOrInsert } from "../collections.js";
import type { Project } from "../project/root.js";
import { type Matches, topMatches } from "../search/ranking.js";
import { shortHash } from "../text/short-hash.js";
import { type CheckedFact, CitationCheck } from "./citations/check.js";
import { parseCitation } from "./citations/citation.js";
import { cite, pathIn } from "./citations/cited-files.js";
import { FactSearch } from "./fact-search.js";
import { isCurrent, timeOf, withNewerFirst, withStaleLower } from "./order.js";
import { currentOrigin, type Origin } from "./origin.js";
import {
  type FactInput,
  priorityAfterPin,
  type RememberResult,
  refuseCredentials,
  rememberFact,
} from "./remember.js";
import { withId } from "./same-id.js";
import { similarIds } from "./similar-ids.js";
import type { Fact, FactList, MemoryStore } from "./store.js";
import { hasTags, tagKey } from "./tags.js";

const SUGGESTIONS = 3;
// Only this many top matches are reordered. The number is fixed, so that paging is stable.
const REORDERED = 12;

export interface Search {
  query?: string;
  /** A fact must have all of them. */
  tags?: readonly string[];
  /** A file or folder that a fact must cite. */
  path?: string;
  limit: number;
  cursor?: string;
  /** Expired and replaced facts too. */
  withPast?: boolean;
}

export interface Page {
  facts: CheckedFact[];
  /** How many matches precede this page. */
  offset: number;
  total: number;
  /** Matches left out because they have expired, or were replaced. */
  expired: number;
  replaced: number;
  /** The cursor that continues after the first `count` of `facts`, if any match is left then. */
  cursorAfter(count: number): string | undefined;
}

/** The operations on facts, over any store. */
export class Memory {
  readonly #search = new FactSearch();

  constructor(
    readonly store: MemoryStore,
    private readonly project: Pick<Project, "root" | "startFolder"> & { exposed: boolean },
  ) {}

  async get(id: string): Promise<CheckedFact | undefined> {
    const [fact] = withId(await this.store.list(), id);
    return fact && new CitationCheck(this.project.root).checked(this.#originFiller()(fact));
  }

  /** Returns a function that fills in an undated fact's origin from the store's history. */
  #originFiller(): (fact: Fact) => Fact {
    // Publishing memory is no consent to publish who committed it.
    if (this.project.exposed) return (fact) => fact;
    let originOf: ((fact: Fact) => Origin | undefined) | undefined;
    return (fact) => {
      if (fact.date) return fact;
      originOf ??= this.store.origins?.();
      const origin = originOf?.(fact);
      return origin ? { ...origin, ...fact } : fact;
    };
  }

  /** The facts that led to `fact` and that followed it, and any other with its id, newest first. */
  async history(fact: Fact): Promise<Fact[]> {
    const byId = new Map<string | undefined, Fact[]>();
    for (const one of await this.store.list()) {
      for (const id of one.replacedBy ? [one.id, one.replacedBy] : [one.id])
        getOrInsert(byId, id, () => []).push(one);
    }
    const ids = new Set([fact.id]);
    for (const id of ids)
      for (const one of byId.get(id) ?? []) ids.add(one.id).add(one.replacedBy ?? one.id);
    return [...new Set([...ids].flatMap((id) => byId.get(id) ?? []))]
      .filter(({ id, text }) => id !== fact.id || text !== fact.text)
      .map(this.#originFiller())
      .sort((one, other) => timeOf(other) - timeOf(one));
  }

  async relevantTo(prompt: string): Promise<Fact[]> {
    const now = Date.now();
    const facts = (await this.store.list()).filter((fact) => isCurrent(fact, now));
    return facts.length > 0 ? this.#search.relevantTo(facts, prompt) : [];
  }

  /** Facts that someone asking for the missing `id` may have meant. */
  async suggestions(id: string): Promise<Fact[]> {
    const facts = await this.store.list();
    const closest = this.#search.closest(facts, id, SUGGESTIONS);
    return [...new Set([...similarIds(id, facts, SUGGESTIONS), ...closest])].slice(0, SUGGESTIONS);
  }

  async remember(note: FactInput): Promise<RememberResult> {
    refuseCredentials(note);
    const { root, startFolder } = this.project;
    const files = note.files && [...new Set(note.files.map((one) => cite(root, startFolder, one)))];
    const origin = currentOrigin(this.project);
    // Indexing every fact can take seconds, and other writers need not wait for it.
    await this.#search.prepare(async () => this.store.list());
    return this.exclusively((list) => rememberFact(list, this.#search, { ...note, files }, origin));
  }

  /** Changes nothing else about them, not even their date. */
  pin(ids: readonly string[], isPinned: boolean): Promise<Fact[]> {
    return this.exclusively(async (list) => {
      const all = await list.list();
      const facts = [...new Set(ids)]
        .flatMap((id) => withId(all, id)[0] ?? [])
        .map((fact) => ({ ...fact, priority: priorityAfterPin(fact.priority, isPinned) }));
      await list.put(facts);
      return facts;
    });
  }

  forget(id: string): Promise<Fact | undefined> {
    return this.exclusively(async (list) => list.remove(id));
  }

  /** Runs a read-modify-write under the store's lock, if it has one. */
  exclusively<T>(work: (list: FactList) => Promise<T>): Promise<T> {
    return this.store.exclusively?.(work) ?? work(this.store);
  }

  /** The best matches first, or without a query the newest. */
  async search({ query = "", tags = [], path, limit, cursor, withPast }: Search): Promise<Page> {
    const facts = await this.store.list();
    const now = Date.now();
    const { root, startFolder } = this.project;
    const isRanked = query.trim() !== "";
    const dated = this.#originFiller();
    const found: Matches = isRanked
      ? await this.#search.matches(facts, query)
      : { positions: [...facts.keys()], scores: Float64Array.from(facts.map(dated), timeOf) };
    const wanted = tags.map(tagKey);
    const about = path ? pathIn(root, startFolder, parseCitation(path).path) : undefined;
    const check = new CitationCheck(root);
    const leftOut = { expired: 0, replaced: 0 };
    const positions = found.positions.filter((position) => {
      const fact = facts[position] as Fact;
      if (wanted.length > 0 && !hasTags(fact, wanted)) return false;
      if (about !== undefined && !check.isAbout(fact, about)) return false;
      if (withPast || isCurrent(fact, now)) return true;
      leftOut[fact.replacedBy ? "replaced" : "expired"]++;
      return false;
    });

    const searchHash = shortHash(JSON.stringify([query.trim(), wanted, about]));
    const matches = topMatches(
      { ...found, positions },
      cursor ? positions.length : Math.max(limit, REORDERED),
    ).map((position) => dated(facts[position] as Fact));
    const leaders = matches.slice(0, REORDERED);
    const ranked = withStaleLower(
      (isRanked ? withNewerFirst(leaders) : leaders).map(check.checked),
    ).concat(matches.slice(REORDERED));
    const offset = cursor ? resume(cursor, searchHash, ranked) : 0;
    const page = ranked
      .slice(offset, offset + limit)
      .map((fact) => (fact.citations ? fact : check.checked(fact)));
    const cursorAfter = (count: number): string | undefined =>
      offset + count < positions.length
        ? [offset + count, searchHash, shortHash(page[count - 1]?.id ?? "")].join(".")
        : undefined;
    return { facts: page, offset, total: positions.length, ...leftOut, cursorAfter };
  }
}

/** Continues after the last fact shown, wherever writes since then have moved it. */
function resume(cursor: string, searchMark: string, ranked: readonly Fact[]): number {
  const [, shown, mark, last] = /^([1-9]\d*)\.(\w+)\.(\w+)$/.exec(cursor) ?? [];
  if (mark !== searchMark) {
    throw new UserError({
      code: "invalid_cursor",
      message: "cursor: it does not belong to this search.",
      next: "Repeat the query and tags that it came with, or leave it out to start again.",
    });
  }
  const isLast = (fact: Fact | undefined): boolean =>
    fact !== undefined && shortHash(fact.id) === last;
  if (isLast(ranked[Number(shown) - 1])) return Number(shown);
  return ranked.findIndex(isLast) + 1 || Number(shown) - 1;
}
