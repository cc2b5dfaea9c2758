// Inclusion groups and probabilities. Seeded by the call, so a repeated call selects the same.
import { createHash } from "node:crypto";
import type { LoreEntry } from "./entries.js";

export class RandomSelection {
  readonly #seed: Buffer;
  readonly #settledGroups = new Set<string>();

  constructor(seed: string) {
    this.#seed = createHash("sha256").update(seed).digest();
  }

  /** Which of one round's matching entries fire. Groups come first, as in SillyTavern. */
  select(matched: readonly LoreEntry[]): LoreEntry[] {
    const groups = new Map<string, LoreEntry[]>();
    for (const entry of matched)
      for (const name of entry.groups) groups.get(name)?.push(entry) ?? groups.set(name, [entry]);
    const losers = new Set<LoreEntry>();
    for (const [name, members] of groups) {
      const left = members.filter((entry) => !losers.has(entry));
      const winner = this.#settledGroups.has(name) ? undefined : this.#winner(name, left);
      for (const entry of left) if (entry !== winner) losers.add(entry);
    }
    const fired = matched.filter(
      (entry) =>
        !losers.has(entry) &&
        (entry.probability >= 100 || this.#roll(entry.content) * 100 < entry.probability),
    );
    for (const { groups: names } of fired) for (const name of names) this.#settledGroups.add(name);
    return fired;
  }

  #winner(group: string, members: LoreEntry[]): LoreEntry | undefined {
    const [preferred] = members
      .filter(({ groupOverride }) => groupOverride)
      .sort((one, other) => other.order - one.order);
    let left = this.#roll(group) * members.reduce((sum, { groupWeight }) => sum + groupWeight, 0);
    const drawn = members.find(({ groupWeight }) => {
      left -= groupWeight;
      return left < 0;
    });
    return preferred ?? drawn ?? members[0];
  }

  /** From 0 up to 1. */
  #roll(subject: string): number {
    const digest = createHash("sha256").update(this.#seed).update(subject).digest();
    return digest.readUInt32BE() / 2 ** 32;
  }
}
