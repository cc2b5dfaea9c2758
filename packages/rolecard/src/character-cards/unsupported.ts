// The features of a Character Card that rolecard keeps for export but does not apply.
import { isObject } from "@mcp-cards/core";
import { scalarText } from "../json.js";
import { Decorators } from "../lorebook/decorators.js";
import { storedEntries } from "../lorebook/entries.js";
import { unknownMacrosIn } from "../macros/macros.js";
import type { Character } from "./character.js";

/** Each does nothing while it is empty, zero or false. */
const ENTRY_SETTINGS = [
  "sticky",
  "cooldown",
  "use_group_scoring",
  "vectorized",
  "automation_id",
  "triggers",
  "match_persona_description",
  "match_character_description",
  "match_character_personality",
  "match_character_depth_prompt",
  "match_scenario",
  "match_creator_notes",
];

const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : !!value);

export function unsupportedFeatures({ data, fields, note }: Character): string[] {
  const entries = storedEntries(data.character_book);
  const inEntries = entries.flatMap((entry) => {
    const settings = { ...entry, ...(isObject(entry.extensions) && entry.extensions) };
    return [
      ...ENTRY_SETTINGS.filter((name) => isSet(settings[name])),
      // 0 and 1 are before and after the character. Higher positions are inside the chat.
      ...(Number(scalarText(settings.position)) > 1 ? ["position"] : []),
      ...new Decorators(entry.content).ignored.map((name) => `@@${name}`),
    ];
  });
  const texts = [...Object.values(fields), note, ...entries.map((one) => scalarText(one.content))];
  const scripts = isObject(data.extensions) && isSet(data.extensions.regex_scripts);
  const macros = unknownMacrosIn(texts.join("\n")).map((name) => `{{${name}}}`);
  return [...new Set([...inEntries, ...(scripts ? ["regex_scripts"] : []), ...macros])];
}
