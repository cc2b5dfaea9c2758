// Two branches can each add a fact with one id, and merge without a conflict.
import { timeOf } from "./order.js";
import type { Fact } from "./store.js";

const isReplaced = ({ replacedBy }: Fact): number => (replacedBy ? 1 : 0);

/** The facts with this id. The first is the one that the id means: the newest that was not replaced. */
export const withId = (facts: readonly Fact[], id: string): Fact[] =>
  facts
    .filter((fact) => fact.id === id)
    .sort((one, other) => isReplaced(one) - isReplaced(other) || timeOf(other) - timeOf(one));

export const isCopy = (one: Fact, other: Fact): boolean =>
  one.id === other.id && one.text === other.text;
