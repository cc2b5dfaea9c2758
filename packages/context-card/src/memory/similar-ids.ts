import { distance } from "fastest-levenshtein";
import type { Fact } from "./store.js";

const fold = (id: string): string => id.toLowerCase().replace(/[\s_.]+/g, "-");

/** The facts whose ids differ from `asked` by case, separators, a missing end or a typo. */
export function similarIds(asked: string, facts: readonly Fact[], count: number): Fact[] {
  const wanted = fold(asked);
  const allowed = Math.min(Math.ceil(wanted.length / 4), 4);
  const distanceTo = (id: string): number => {
    const edits = Math.abs(id.length - wanted.length) > allowed ? Infinity : distance(id, wanted);
    return wanted.length >= 3 && id.startsWith(wanted) ? Math.min(edits, allowed) : edits;
  };
  return facts
    .flatMap((fact) => {
      const gap = distanceTo(fold(fact.id));
      return gap <= allowed ? [{ fact, gap }] : [];
    })
    .sort((one, other) => one.gap - other.gap)
    .slice(0, count)
    .map(({ fact }) => fact);
}
