// Sections across several files, and the addresses by which a caller names them.
import type { Section } from "@mcp-cards/core/markdown";
import type { Instructions } from "./document.js";
import { findSections, headingPath, PREAMBLE, sectionText, trimText } from "./sections.js";

const MAX_ADDRESSES = 20;

export interface SectionRef {
  file: Instructions;
  /** Undefined for the text before the first heading. */
  section: Section | undefined;
}

/** Where a `section` argument leads: a heading, `#address`, or either after a file's name. */
export function findSectionRefs(files: readonly Instructions[], asked: string): SectionRef[] {
  const named = files.find(({ name }) => asked.startsWith(`${name}#`));
  const query = named ? asked.slice(named.name.length) : asked;
  return (named ? [named] : files).flatMap((file): SectionRef[] => {
    const isPreamble = query.replace(/^#/, "") === PREAMBLE && file.parsed.outline.preamble.trim();
    return isPreamble
      ? [{ file, section: undefined }]
      : findSections(file.parsed, query).map((section) => ({ file, section }));
  });
}

export const textAt = ({ file: { parsed }, section }: SectionRef): string =>
  section ? sectionText(parsed, section) : trimText(parsed.outline.preamble);

/** The `section` argument that selects it. For `main`, the file's name is left out. */
export const addressOf = ({ file, section }: SectionRef, main?: Instructions): string =>
  `${file === main ? "" : file.name}#${section?.address ?? PREAMBLE}`;

/** A hint that lists the addresses of `places`, if there are any. */
export function addressHint(
  lead: string,
  places: readonly SectionRef[],
  main?: Instructions,
): string | undefined {
  if (places.length === 0) return undefined;
  const named = places
    .slice(0, MAX_ADDRESSES)
    .map(
      (place) =>
        `"${addressOf(place, main)}"${place.section ? ` (${headingPath(place.section)})` : ""}`,
    );
  const more = places.length - named.length;
  return `${lead}, as section: ${named.join(", ")}${more > 0 ? `, and ${more} more` : ""}.`;
}
