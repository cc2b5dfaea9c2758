import type { Awaitable } from "@mcp-cards/core";
import { getOrInsert } from "../../collections.js";
import { problemOf } from "../../project/problems.js";
import { rebased } from "../citations/citation.js";
import type { Origin } from "../origin.js";
import type { Fact, FactList } from "../store.js";
import { type FafmLocation, FafmStore } from "./store.js";

interface NestedStore {
  /** The subfolder whose memory it is. */
  folder: string;
  store: FafmStore;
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

export const joinStores = (main: FafmLocation, nested: readonly NestedStore[]): FafmStore =>
  nested.length > 0 ? new JoinedStore(main, nested) : new FafmStore(main);

/**
 * A project's store and those of its subfolders, as one. New facts go to the project's. The others
 * stay where they are, since a package may keep its file on purpose, and are changed there.
 */
class JoinedStore extends FafmStore {
  readonly #labelled = new WeakMap<Fact, Fact>();
  #last: Joined | undefined;
  #problems: string[] = [];

  constructor(
    main: FafmLocation,
    private readonly nested: readonly NestedStore[],
  ) {
    super(main);
  }

  override origins(): (fact: Fact) => Origin | undefined {
    const finders = new Map<string | undefined, (fact: Fact) => Origin | undefined>();
    return (fact) => {
      const store = this.nested.find(({ folder }) => folder === fact.folder)?.store;
      return getOrInsert(finders, fact.folder, () => store?.origins() ?? super.origins())(fact);
    };
  }

  override warnings(): readonly string[] {
    return super
      .warnings()
      .concat(...this.nested.map(({ store }) => store.warnings()), this.#problems);
  }

  override list(): readonly Fact[] {
    return this.#join(super.list()).facts;
  }

  override exclusively<T>(work: (facts: FactList) => Awaitable<T>): Promise<T> {
    return super.exclusively((main) =>
      work({
        list: async () => this.#join(await main.list()).facts,
        put: (facts) => this.#put(main, facts),
        remove: (id) => this.#remove(main, id),
      }),
    );
  }

  async #put(main: FactList, facts: readonly Fact[]): Promise<Fact[]> {
    const { copies, lists } = this.#join(await main.list());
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
    const { copies } = this.#join(await main.list());
    let removed = await main.remove(shownId);
    for (const { store, id } of copies.get(shownId) ?? []) {
      const copy = await store.remove(id);
      removed ??= copy && { ...copy, id: shownId };
    }
    return removed;
  }

  #join(own: readonly Fact[]): Joined {
    const lists = [own];
    this.#problems = [];
    for (const { store } of this.nested) {
      try {
        lists.push(store.list());
      } catch (error) {
        // A subfolder's damaged file must not make the project's memory unreadable.
        this.#problems.push(problemOf(error));
        lists.push([]);
      }
    }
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
