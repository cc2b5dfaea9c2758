// Normalising sorts each run of combining marks in quadratic time, so a run is broken after 30 by
// the joiner that UAX #15 gives for this. No language needs more.
const LONG_RUN = /\p{M}{30}(?=\p{M})/gu;

/** One spelling for text that looks the same, such as "é" as one character or as two. */
export const composed = (text: string): string => text.replace(LONG_RUN, "$&\u034f").normalize();

/** The same for text in any letter case. */
export const fold = (text: string): string => composed(text.toLowerCase()).replaceAll("ς", "σ");
