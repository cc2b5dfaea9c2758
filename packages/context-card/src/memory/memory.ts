import { setImmediate as nextTurn } from "node:timers/promises";
import { UserError } from "@mcp-cards/core";
import { normalized } from "../project/normalized.js";
import { shortHash } from "../project/short-hash.js";
import { lineOf } from "../project/values.js";
import { credentialIn } from "./credentials.js";
import { hasExpired, parseExpiry } from "./expiry.js";
import { best, FactSearch, type Matches } from "./fact-search.js";
import { idFor, plainText } from "./ids.js";
import { MAX_TAGS } from "./limits.js";
import { nearIds } from "./near-ids.js";
import type { Fact, FactList, MemoryStore } from "./store.js";

const SUGGESTIONS = 3;

export interface Note {
  text: string;
  id?: string;
  tags?: readonly string[];
  /** As `parseExpiry` takes it. */
  expires?: string;
}

export interface Remembered {
  fact: Fact;
  /** The text was there already, under `fact.id`. */
  wasKnown: boolean;
  replaced: Fact | undefined;
  /** Another fact that says nearly the same. */
  similar: Fact | undefined;
}

export interface Search {
  query?: string;
  /** A fact must have all of them. */
  tags?: readonly string[];
  limit: number;
  cursor?: string;
  withExpired?: boolean;
}

export interface Page {
  facts: Fact[];
  /** How many matches precede this page. */
  offset: number;
  total: number;
  /** Matches left out because they have expired. */
  expired: number;
  /** The cursor that continues after the first `count` of `facts`, if any match is left then. */
  cursorAfter(count: number): string | undefined;
}

const tagKey = (tag: string): string =>
  normalized(tag, "NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .trim();

const hasTags = ({ tags = [] }: Fact, keys: readonly string[]): boolean =>
  keys.every((key) => tags.some((tag) => tagKey(tag) === key));

/** What can be done with facts, whatever stores them. */
export class Memory {
  readonly #search = new FactSearch();

  constructor(readonly store: MemoryStore) {}

  async get(id: string): Promise<Fact | undefined> {
    return (await this.store.list()).find((fact) => fact.id === id);
  }

  /** Facts that someone asking for the missing `id` may have meant. */
  async suggestions(id: string): Promise<Fact[]> {
    const facts = await this.store.list();
    const closest = await this.#search.closest(facts, id, SUGGESTIONS);
    return [...new Set([...nearIds(id, facts, SUGGESTIONS), ...closest])].slice(0, SUGGESTIONS);
  }

  async remember(note: Note): Promise<Remembered> {
    refuseCredentials(note);
    // Indexing every fact can take seconds, and other writers need not wait for it.
    await this.#search.prepare(() => this.store.list());
    return this.exclusively((list) => this.#rememberIn(list, note));
  }

  /** For a change that depends on what is there, so that no other writer may come between. */
  exclusively<T>(work: (list: FactList) => Promise<T>): Promise<T> {
    return this.store.exclusively?.(work) ?? work(this.store);
  }

  async #rememberIn(list: FactList, note: Note): Promise<Remembered> {
    const now = Date.now();
    const facts = await list.list();
    const key = plainText(note.text);
    const twin = note.id
      ? undefined
      : (facts.find(({ text }) => text === note.text) ??
        (await this.#search.closest(facts, note.text)).find(({ text }) => plainText(text) === key));
    const id =
      note.id ||
      twin?.id ||
      unusedId(note.text, (candidate) => facts.some((fact) => fact.id === candidate));
    const old = twin ?? facts.find((fact) => fact.id === id);

    const tags = tidyTags(
      twin ? [...(twin.tags ?? []), ...(note.tags ?? [])] : (note.tags ?? old?.tags ?? []),
    );
    if (tags.length > Math.max(MAX_TAGS, old?.tags?.length ?? 0)) throw tooManyTags(id);
    // Remembering a fact again brings it back from expiry.
    const keptExpiry = old && !hasExpired(old, now) ? old.expires : undefined;
    const expires = note.expires === undefined ? keptExpiry : parseExpiry(note.expires, now);
    const fact: Fact = {
      ...(twin ?? { id, text: note.text, ...(old?.folder && { folder: old.folder }) }),
      tags,
      expires,
    };
    const findSimilar = async (): Promise<Fact | undefined> =>
      (await this.#search.onSameSubject(facts, note.text)).find(
        (other) => other.id !== id && !hasExpired(other, now),
      );
    // The search runs while the store waits for the disk.
    const [[replaced], similar] = await Promise.all([
      list.put([fact]),
      twin ? undefined : nextTurn().then(findSimilar),
    ]);
    return {
      fact,
      wasKnown: twin !== undefined,
      replaced: replaced?.text === fact.text ? undefined : replaced,
      similar,
    };
  }

  /** The best matches first, or without a query the newest. */
  async search({ query, tags = [], limit, cursor, withExpired }: Search): Promise<Page> {
    const facts = await this.store.list();
    const now = Date.now();
    const found: Matches = query?.trim()
      ? await this.#search.matches(facts, query)
      : { positions: [...facts.keys()], scores: new Float64Array(facts.length) };
    const wanted = tags.map(tagKey);
    let expired = 0;
    const positions = found.positions.filter((position) => {
      const fact = facts[position] as Fact;
      if (wanted.length > 0 && !hasTags(fact, wanted)) return false;
      if (withExpired || !hasExpired(fact, now)) return true;
      expired++;
      return false;
    });

    const searchMark = shortHash(JSON.stringify([query?.trim() ?? "", wanted]));
    const ranked = best({ ...found, positions }, cursor ? positions.length : limit).map(
      (position) => facts[position] as Fact,
    );
    const offset = cursor ? resume(cursor, searchMark, ranked) : 0;
    const page = ranked.slice(offset, offset + limit);
    const cursorAfter = (count: number): string | undefined =>
      offset + count < positions.length
        ? [offset + count, searchMark, shortHash(page[count - 1]?.id ?? "")].join(".")
        : undefined;
    return { facts: page, offset, total: positions.length, expired, cursorAfter };
  }
}

/** A corrected fact keeps its id, so the id made from a text may belong to another text by now. */
export function unusedId(text: string, isUsed: (id: string) => boolean): string {
  const base = idFor(text);
  let id = base;
  for (let suffix = 2; isUsed(id); suffix++) id = `${base}-${suffix}`;
  return id;
}

/** Each on one line, and the first of those that differ only in case or accents. */
export function tidyTags(tags: readonly string[]): string[] {
  const seen = new Set<string>();
  return tags
    .flatMap((tag) => lineOf(tag) ?? [])
    .filter((tag) => !seen.has(tagKey(tag)) && seen.add(tagKey(tag)));
}

const tooManyTags = (id: string): UserError =>
  new UserError({
    code: "too_many_tags",
    message: `This text is remembered already, and with these tags it would have over ${MAX_TAGS}.`,
    next: `Give its id, ${JSON.stringify(id)}, with the tags that it should keep.`,
  });

function refuseCredentials({ id = "", text, tags = [] }: Note): void {
  const kind = credentialIn([text, id, ...tags].join("\n"));
  if (!kind) return;
  throw new UserError({
    code: "credential_refused",
    message: `Not remembered: this looks like it holds ${kind}, and memory is plain text that gets shared.`,
    next: "Remember where the credential is kept, not its value.",
  });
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
