import type { Awaitable } from "@mcp-cards/core";
import { collectProblem } from "../project/problems.js";
import { rebased } from "./citations/citation.js";
import type { Origin } from "./origin.js";
import type { Fact, FactList, MemoryStore, StoreDescription } from "./store.js";

interface NestedStore {
  /** The subfolder whose memory it is. */
  folder: string;
  store: MemoryStore;
}

interface Copy extends NestedStore {
  id: string;
}

interface Joined {
  lists: (readonly Fact[])[];
  facts: readonly Fact[];
  /** By the id that callers see: where subfolders keep that fact. */
  copies: Map<string, Copy[]>;
}

export const joinStores = (main: MemoryStore, nested: readonly NestedStore[]): MemoryStore =>
  nested.length > 0 ? new JoinedStore(main, nested) : main;

/**
 * A project's store and those of its subfolders, as one. New facts go to the project's. The others
 * stay where they are, since a package may keep its file on purpose, and are changed there.
 */
class JoinedStore implements MemoryStore {
  readonly #labelled = new WeakMap<Fact, Fact>();
  #last: Joined | undefined;
  #problems: string[] = [];

  constructor(
    private readonly main: MemoryStore,
    private readonly nested: readonly NestedStore[],
  ) {}

  get source(): string {
    return this.main.source;
  }

  get mediaType(): string {
    return this.main.mediaType;
  }

  describe(): Awaitable<StoreDescription | undefined> {
    return this.main.describe?.();
  }

  origins(): (fact: Fact) => Origin | undefined {
    const finders = new Map<string | undefined, ((fact: Fact) => Origin | undefined) | undefined>();
    return (fact) => {
      if (!finders.has(fact.folder)) {
        const store = this.nested.find(({ folder }) => folder === fact.folder)?.store ?? this.main;
        finders.set(fact.folder, store.origins?.());
      }
      return finders.get(fact.folder)?.(fact);
    };
  }

  warnings(): readonly string[] {
    const stores = [this.main, ...this.nested.map(({ store }) => store)];
    return [...stores.flatMap((store) => store.warnings?.() ?? []), ...this.#problems];
  }

  async list(): Promise<readonly Fact[]> {
    return (await this.#join(this.main)).facts;
  }

  put(facts: readonly Fact[]): Promise<readonly Fact[]> {
    return this.exclusively((held) => held.put(facts));
  }

  remove(id: string): Promise<Fact | undefined> {
    return this.exclusively((held) => held.remove(id));
  }

  async exclusively<T>(work: (facts: FactList) => Awaitable<T>): Promise<T> {
    const withLock = (main: FactList): Awaitable<T> =>
      work({
        list: async () => (await this.#join(main)).facts,
        put: (facts) => this.#put(main, facts),
        remove: (id) => this.#remove(main, id),
      });
    return this.main.exclusively ? this.main.exclusively(withLock) : withLock(this.main);
  }

  async #put(main: FactList, facts: readonly Fact[]): Promise<Fact[]> {
    const { copies, lists } = await this.#join(main);
    const inMain = new Set(lists[0]?.map(({ id }) => id));
    const replaced = [
      ...(await main.put(facts.filter(({ id }) => inMain.has(id) || !copies.has(id)))),
    ];
    for (const fact of facts) {
      for (const { store, folder, id } of copies.get(fact.id) ?? [])
        replaced.push(...(await store.put([{ ...rebased(fact, "", folder), id }])));
    }
    return replaced;
  }

  async #remove(main: FactList, shownId: string): Promise<Fact | undefined> {
    const { copies } = await this.#join(main);
    let removed = await main.remove(shownId);
    for (const { store, id } of copies.get(shownId) ?? []) {
      const copy = await store.remove(id);
      removed ??= copy && { ...copy, id: shownId };
    }
    return removed;
  }

  async #join(main: FactList): Promise<Joined> {
    const own = await main.list();
    const lists = [own];
    const problems: string[] = [];
    // A subfolder's damaged file must not make the project's memory unreadable.
    for (const { store } of this.nested)
      lists.push((await collectProblem(problems, () => store.list())) ?? []);
    this.#problems = problems;
    if (this.#last?.lists.every((list, index) => list === lists[index])) return this.#last;

    const texts = new Map(own.map(({ id, text }) => [id, text]));
    const copies = new Map<string, Copy[]>();
    const facts: Fact[] = [];
    for (const [index, { folder, store }] of this.nested.entries()) {
      for (const fact of lists[index + 1] ?? []) {
        let { id } = fact;
        while ((texts.get(id) ?? fact.text) !== fact.text) id += `@${folder}`;
        if (!texts.has(id)) facts.push(this.#label(fact, id, folder));
        texts.set(id, fact.text);
        const known = copies.get(id) ?? [];
        if (known.at(-1)?.store !== store)
          copies.set(id, [...known, { store, folder, id: fact.id }]);
      }
    }
    this.#last = { lists, facts: facts.concat(own), copies };
    return this.#last;
  }

  #label(fact: Fact, id: string, folder: string): Fact {
    const kept = this.#labelled.get(fact);
    const labelled = kept?.id === id ? kept : { ...rebased(fact, folder, ""), id, folder };
    this.#labelled.set(fact, labelled);
    return labelled;
  }
}
