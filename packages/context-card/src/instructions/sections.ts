import type { Section } from "@mcp-cards/core/markdown";
import { distinctBy } from "../collections.js";
import { normalized } from "../text/normalized.js";
import { shorten } from "../text/shorten.js";
import type { ParsedMarkdown } from "./document.js";

/** The address of the text before the first heading. No heading's address has brackets. */
export const PREAMBLE = "(preamble)";

const fold = (text: string): string => normalized(text).toLowerCase().replace(/\s+/g, " ").trim();

export const trimText = (text: string): string => text.replace(/\r\n?/g, "\n").trim();

/** Every section that the best way of matching finds, earliest first. */
export function findSections({ outline }: ParsedMarkdown, query: string): Section[] {
  const wanted = fold(query);
  const headings = outline.sections.map(({ heading }) => fold(heading));
  const passes: ((heading: string, address: string) => boolean)[] = [
    (heading) => heading === wanted,
    (_heading, address) => `#${address}` === wanted,
    (heading) => heading.startsWith(wanted),
    (heading) => heading.includes(wanted),
    (_heading, address) => address === wanted,
  ];
  for (const matches of passes) {
    const found = outline.sections.filter(({ address }, index) =>
      matches(headings[index] ?? "", address),
    );
    if (found.length > 0) return found;
  }
  return [];
}

/** The heading in `#` form, then everything under it. */
export function sectionText(
  { text }: ParsedMarkdown,
  { level, heading, bodyStart, end }: Section,
): string {
  return `${"#".repeat(level)} ${heading}\n\n${trimText(text.slice(bodyStart, end))}`;
}

const MAX_NAMED_HEADING = 200;

/** A heading cut to length, since a reply may repeat it for every passage. */
export const shortHeading = ({ heading }: Section): string => shorten(heading, MAX_NAMED_HEADING);

/** Such as "Web > Test". The document's title is left out. */
export function headingPath(section: Section): string {
  const { parent } = section;
  const heading = shortHeading(section);
  return parent && (parent.level > 1 || parent.parent)
    ? `${headingPath(parent)} > ${heading}`
    : heading;
}

/** Sections whose heading an earlier one has too, so that only their address reaches them. */
export function repeatedSections({ outline }: ParsedMarkdown): Section[] {
  const firsts = new Set(distinctBy(outline.sections, ({ heading }) => fold(heading)));
  return outline.sections.filter((section) => !firsts.has(section));
}
