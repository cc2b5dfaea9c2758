import type { JsonObject } from "@mcp-cards/core";
import { keptText } from "../markdown/filter.js";
import type { Mode } from "../markdown/markers.js";
import { type Section, sectionsOf } from "../markdown/sections.js";
import { ALIASES, type Character, characterOf, type Field, type Fields } from "./character.js";
import { markdownOf, promptFieldsOf, titleOf, withoutTitle } from "./markdown.js";
import { asVersion } from "./versions.js";

/** The character as its Markdown now stands. A field that was not edited keeps its exact bytes. */
export function editedCharacter(
  card: { name: string; sections: Section[] },
  imported: Character | undefined,
  mode: Mode,
): Character {
  const text = keptText(card.sections, mode);
  if (!imported) {
    const body = titleOf(text) === card.name ? withoutTitle(text) : text;
    const flat = characterOf({ name: card.name, ...promptFieldsOf(body) }, card.name);
    return characterOf(asVersion(flat, 3), card.name);
  }

  const fieldsIn = (sections: Section[]): Fields => {
    const kept = keptText(sections, mode);
    return { name: titleOf(kept) ?? imported.fields.name, ...promptFieldsOf(withoutTitle(kept)) };
  };
  const [then, now] = [fieldsIn(sectionsOf(markdownOf(imported.fields))), fieldsIn(card.sections)];
  const document = structuredClone(imported.document);
  const data = imported.version === 1 ? document : (document.data as JsonObject);
  for (const field of Object.keys(now) as Field[]) {
    if (now[field] === then[field]) continue;
    data[field] = now[field];
    // Many cards repeat their fields at the top, or under old names.
    for (const holder of [document, data]) {
      for (const key of [field, ...(ALIASES[field] ?? [])])
        if (key in holder) holder[key] = now[field];
    }
  }
  return characterOf(document, card.name);
}
