export const MODES = ["v1", "v2"] as const;
export type Mode = (typeof MODES)[number];

// A Chinese keyboard gives 【】 for the bracket keys, and may give full-width letters and digits.
const OPENER_AND_WORD = String.raw`[\[［【〖〔（(]\s*(?:([一1１]\s*代|[vｖ][1１]|reserved)|[二2２]\s*代|[vｖ][2２]|reserved2)\s*`;
const CLOSER = String.raw`[\]］】〗〕）)]`;
const MARKER = new RegExp(OPENER_AND_WORD + CLOSER, "gi");
const ESCAPED_MARKER = new RegExp(String.raw`${OPENER_AND_WORD}\\${CLOSER}`, "gi");

/** The mode that a heading's own markers name. With both kinds it is v2. */
export function markedMode(heading: string): Mode | undefined {
  const markers = Array.from(heading.matchAll(MARKER));
  if (markers.length === 0) return undefined;
  return markers.every(([, first]) => first) ? "v1" : "v2";
}

export function withoutMarkers(heading: string): string {
  return heading
    .replace(MARKER, "")
    .replace(/[ \t]+/g, " ")
    .trim();
}

/** Writes "Ann (V2)" as "Ann (V2\)", which is no marker. */
export const escapeMarkers = (text: string): string =>
  text.replace(MARKER, (marker) => `${marker.slice(0, -1)}\\${marker.slice(-1)}`);

/** In an agent file, "Legacy API (v1)" is only ever a heading. */
export const escapeRoundMarkers = (text: string): string =>
  text.replace(/\(\s*(?:v[12]|reserved2?)\s*\)/gi, escapeMarkers);

export const unescapeMarkers = (text: string): string =>
  text.replace(ESCAPED_MARKER, (marker) => marker.replace("\\", ""));
