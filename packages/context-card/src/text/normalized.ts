// The two half-width letters decompose into marks.
const LONG_RUN_OF_MARKS = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;

/**
 * `normalize` in linear time. It sorts each run of marks in quadratic time, so a run longer than
 * any language needs is broken up by a joiner, as in Unicode's stream-safe format (UAX #15).
 */
export const normalized = (text: string, form?: "NFKD"): string =>
  /[^\0-\x7f]/.test(text) ? text.replace(LONG_RUN_OF_MARKS, "$&\u034f").normalize(form) : text;
