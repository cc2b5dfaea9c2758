const STEM_LENGTH = 6;
/** A stem keeps at least this many first letters of its word. */
export const STEM_PREFIX = 3;
const INFLECTED = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+$/u;
const ENDING = /(?<=.{3})(?:ing|ed|ies|[aeo]s|(?<![su])s|[aeoy]|[аеийоуыьюя]{1,2})$/;

const hasStem = (term: string): boolean => INFLECTED.test(term);

/**
 * A rough root that forms of one word share in most European languages: a common ending goes, and
 * the rest is cut short. "deployed", "deploys" and "deployment" all give "deploy".
 */
export function stemOf(term: string): string {
  if (!hasStem(term)) return term;
  const root =
    term.length > STEM_LENGTH + 2
      ? term
      : term.replace(ENDING, "").replace(/(?<=.{2})([bdgmnprt])\1$/, "$1");
  return root.slice(0, STEM_LENGTH).replace(/(?<=.{3})y$/, "");
}
