// Sections across several files, and the addresses by which a caller names them.
import type { Section } from "@mcp-cards/core/markdown";
import type { Instructions } from "./document.js";
import { findSections, PREAMBLE, sectionText, tidy, trailOf } from "./sections.js";

const MAX_ADDRESSES = 20;

export interface Place {
  file: Instructions;
  /** Undefined for the text before the first heading. */
  section: Section | undefined;
}

/** Where a `section` argument leads: a heading, `#address`, or either after a file's name. */
export function placesFor(files: readonly Instructions[], asked: string): Place[] {
  const named = files.find(({ name }) => asked.startsWith(`${name}#`));
  const query = named ? asked.slice(named.name.length) : asked;
  return (named ? [named] : files).flatMap((file): Place[] => {
    const isPreamble = query.replace(/^#/, "") === PREAMBLE && file.parsed.outline.preamble.trim();
    return isPreamble
      ? [{ file, section: undefined }]
      : findSections(file.parsed, query).map((section) => ({ file, section }));
  });
}

export const textAt = ({ file: { parsed }, section }: Place): string =>
  section ? sectionText(parsed, section) : tidy(parsed.outline.preamble);

/** What to give as `section` to get there. Within `main`, the file goes unnamed. */
export const addressOf = ({ file, section }: Place, main?: Instructions): string =>
  `${file === main ? "" : file.name}#${section?.address ?? PREAMBLE}`;

/** A hint that lists the addresses of `places`, if there are any. */
export function offer(
  lead: string,
  places: readonly Place[],
  main?: Instructions,
): string | undefined {
  if (places.length === 0) return undefined;
  const named = places
    .slice(0, MAX_ADDRESSES)
    .map(
      (place) =>
        `"${addressOf(place, main)}"${place.section ? ` (${trailOf(place.section)})` : ""}`,
    );
  const more = places.length - named.length;
  return `${lead}, as section: ${named.join(", ")}${more > 0 ? `, and ${more} more` : ""}.`;
}
