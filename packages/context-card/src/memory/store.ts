import type { Awaitable } from "@mcp-cards/core";

export interface Fact {
  readonly id: string;
  readonly text: string;
  readonly tags?: readonly string[];
  readonly verified?: boolean;
  /** A date or time. A date counts through its end, where the person is. */
  readonly expires?: string;
  /** When it was written, as an ISO time. */
  readonly date?: string;
  /** The commit that was checked out then, and git's name for the person. */
  readonly commit?: string;
  readonly author?: string;
  /** A pinned fact is "critical". */
  readonly priority?: "ephemeral" | "high" | "critical";
  /** The code that it is about, each as `path:lines@fingerprint`. */
  readonly files?: readonly string[];
  /** The id of the fact that took its place. */
  readonly replacedBy?: string;
  /** A comment that follows the text in its file, and may have been meant as part of it. */
  readonly comment?: string;
  /** The subfolder whose own memory has the fact, if the project's does not. */
  readonly folder?: string;
}

/** "project" is shared through the repository. "personal" stays on this machine. */
export const SCOPES = ["project", "personal"] as const;
export type Scope = (typeof SCOPES)[number];

export interface FactList {
  /**
   * Every fact, those without a date oldest first. Throw if the store is damaged. Search indexes a fact object once, so
   * return the same object while a fact is unchanged, and never change one that was returned.
   */
  list(): Awaitable<readonly Fact[]>;
  /** Stores each fact in place of the one with its id, or else adds it. Returns those replaced. */
  put(facts: readonly Fact[]): Awaitable<readonly Fact[]>;
  /** Removes the fact with this id, and returns it. */
  remove(id: string): Awaitable<Fact | undefined>;
}

/** Where one project's facts of one scope are kept. Implement it to use another format. */
export interface MemoryStore extends FactList {
  /** What replies and cards call it, such as a file's name. */
  readonly source: string;
  readonly mediaType: string;
  /** Keeps other writers out while `work` reads and then changes the list that it is given. */
  exclusively?<T>(work: (facts: FactList) => Awaitable<T>): Promise<T>;
  /** For one read: finds when a fact that has no date was written, if the store has a history. */
  origins?(): (fact: Fact) => Pick<Fact, "date" | "commit" | "author"> | undefined;
  /** What the last `list` could not include, and why. */
  warnings?(): readonly string[];
  /** The store's header and its content as a file, if it has them. */
  describe?(): Awaitable<StoreDescription | undefined>;
}

export interface StoreDescription {
  profile?: string;
  /** Something in the store that its owner might expect to be recalled, and that is not. */
  notice?: string;
  /** The store as a file of `mediaType`. */
  content?: Uint8Array;
}
