// Notices about parts of a card that the prompt omits, perhaps against its author's intent.
import { quotedList, t } from "../language.js";
import { isKept } from "../markdown/filter.js";
import type { Mode } from "../markdown/markers.js";
import type { Card } from "../roles/library.js";

const MAX_NAMED = 5;
const MAY_BE_ORDINARY = /([(（[])\s*(?:v[12]|reserved)\s*[)）\]]/i;

export function omissionNotices({ sections, frontMatter }: Card, mode: Mode): string[] {
  const usesModes = sections.some((section) => section.mode === mode);
  const headings = sections.flatMap((section) => {
    const bracket = MAY_BE_ORDINARY.exec(section.marked ?? "")?.[1];
    const isAmbiguous = bracket && !isKept(section, mode) && !(bracket === "[" && usesModes);
    return isAmbiguous ? (section.marked ?? []) : [];
  });
  const names = quotedList(headings, MAX_NAMED);
  return [
    names && t("render.omitted_sections", mode, names),
    frontMatter && !/^description:/m.test(frontMatter) && t("render.omitted_front_matter"),
  ].flatMap((notice) => notice || []);
}
