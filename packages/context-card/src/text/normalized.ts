// The two half-width letters decompose into marks.
const INSIDE_A_PILE = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;

/**
 * `normalize` in linear time. It sorts each run of marks in quadratic time, so a run longer than
 * any language needs is broken up by a joiner, as in Unicode's stream-safe format (UAX #15).
 */
export const normalized = (text: string, form?: "NFKD"): string =>
  /[^\0-\x7f]/.test(text) ? text.replace(INSIDE_A_PILE, "$&\u034f").normalize(form) : text;
