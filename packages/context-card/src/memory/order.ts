// Which fact comes first, apart from how well it matches.

import { haveSameSubject } from "../search/same-subject.js";
import { type CheckedFact, isStale } from "./citations/check.js";
import { parseEndTimes } from "./dates.js";
import { hasExpired } from "./expiry.js";
import type { Fact } from "./store.js";

const PLACES_LOST_WHEN_STALE = 3;
const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** When it was written. A fact with no date is older than any that has one. */
export const timeOf = ({ date }: Fact): number =>
  date ? (ISO_TIME.test(date) ? Date.parse(date) : parseEndTimes(date)[0]) || 0 : 0;

export const isCurrent = (fact: Fact, now: number): boolean =>
  !fact.replacedBy && !hasExpired(fact, now);

export const newestFirst = (facts: readonly Fact[]): Fact[] =>
  facts
    .map((fact) => ({ fact, time: timeOf(fact) }))
    .reverse()
    .sort((one, other) => other.time - one.time)
    .map(({ fact }) => fact);

/** A stale fact drops only a few places, as it may still be the one answer. */
export const withStaleLower = (facts: readonly CheckedFact[]): CheckedFact[] =>
  facts
    .map((fact, at) => ({ fact, place: isStale(fact) ? at + PLACES_LOST_WHEN_STALE + 0.5 : at }))
    .sort((one, other) => one.place - other.place)
    .map(({ fact }) => fact);

const mayOverrule = (newer: Fact, older: Fact): boolean =>
  timeOf(newer) > timeOf(older) && haveSameSubject(newer.text, older.text);

/** Each fact moves up to just before the first that it may overrule. */
export function withNewerFirst(facts: readonly Fact[]): Fact[] {
  const ordered: Fact[] = [];
  for (const fact of facts) {
    const at = ordered.findIndex((older) => mayOverrule(fact, older));
    ordered.splice(at < 0 ? ordered.length : at, 0, fact);
  }
  return ordered;
}
