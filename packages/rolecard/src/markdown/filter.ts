import { collapseBlankLines, unixLines } from "../text.js";
import type { Mode } from "./markers.js";
import type { Section } from "./sections.js";

export const isKept = (section: Section, mode: Mode): boolean =>
  section.mode === "all" || section.mode === mode;
export const charsOf = (section: Section): number => section.text.trim().length;

/** The sections that a mode keeps, joined as they were written. */
export function keptText(sections: readonly Section[], mode: Mode): string {
  return sections
    .filter((section) => isKept(section, mode))
    .map(({ text }) => text)
    .join("");
}

export function statsOf(content: string, sections: readonly Section[]): Record<string, number> {
  const sum = (mode: Section["mode"]): number =>
    sections.reduce((total, one) => total + (one.mode === mode ? charsOf(one) : 0), 0);
  return {
    total: unixLines(content).length,
    common: sum("all"),
    v1Only: sum("v1"),
    v2Only: sum("v2"),
    v1: collapseBlankLines(keptText(sections, "v1")).length,
    v2: collapseBlankLines(keptText(sections, "v2")).length,
  };
}
