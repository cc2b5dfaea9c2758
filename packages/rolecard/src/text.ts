// Normalising sorts each run of combining marks in quadratic time, so a run is broken after 30 by
// the joiner that UAX #15 gives for this. No language needs more.
const LONG_RUN = /\p{M}{30}(?=\p{M})/gu;

/** Unicode NFC, so that "é" compares equal whether it is one code point or two. */
export const nfc = (text: string): string => text.replace(LONG_RUN, "$&\u034f").normalize();

/** NFC in lower case, for comparing without regard to case. */
export const foldCase = (text: string): string => nfc(text.toLowerCase()).replaceAll("ς", "σ");

export const unixLines = (text: string): string => text.replace(/\r\n?/g, "\n");
export const collapseBlankLines = (text: string): string => text.replace(/\n{3,}/g, "\n\n").trim();
