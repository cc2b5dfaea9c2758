// One character as a V1, V2 or V3 document. A conversion adds what the version requires.
import { isObject, type JsonObject } from "@mcp-cards/core";
import { stringIn } from "../json.js";
import { storedEntries } from "../lorebook/entries.js";
import { isPatternKey } from "../lorebook/scanner.js";
import { rewriteForV2 } from "../lorebook/v2.js";
import { ALIASES, type Character, type Version } from "./character.js";

const V1_FIELDS = [
  "name",
  "description",
  "personality",
  "scenario",
  "first_mes",
  "mes_example",
] as const;
const V3_NOTE =
  "This is the V2 copy of a Character Card V3. Load it in an app that reads V3 to get all of it.";

const v2Defaults = (): JsonObject => ({
  creator_notes: "",
  system_prompt: "",
  post_history_instructions: "",
  alternate_greetings: [],
  tags: [],
  creator: "",
  character_version: "",
  extensions: {},
});

export function asVersion(character: Character, version: Version): JsonObject {
  if (version === character.version) return character.document;
  const v1 = Object.fromEntries(V1_FIELDS.map((field) => [field, character.fields[field]]));
  if (version === 1) return v1;

  const data = { ...v1, ...v2Defaults(), ...structuredClone(character.data), ...v1 } as JsonObject;
  if (version === 3) data.group_only_greetings ??= [];
  for (const entry of storedEntries(data.character_book)) {
    if (version === 3)
      entry.use_regex ??= [entry.keys, entry.secondary_keys].flat().some(isPatternKey);
    else rewriteForV2(entry);
  }
  const envelope = character.version === 1 ? {} : character.document;
  return { ...envelope, spec: `chara_card_v${version}`, spec_version: `${version}.0`, data };
}

/** The copy that a PNG carries beside its V3 card, for apps that read only V2. */
export function v2Copy(character: Character): JsonObject {
  const copy = asVersion(character, 2);
  if (character.version === 3 && isObject(copy.data)) {
    copy.data.creator_notes = `${V3_NOTE}\n\n${stringIn(copy.data.creator_notes)}`.trim();
  }
  return copy;
}

/** The fields with something in them that V1 has no place for. */
export function lostInV1({ data, version }: Character): string[] {
  const known: string[] = [...V1_FIELDS, ...Object.values(ALIASES).flat()];
  const isEmpty = (value: unknown): boolean =>
    !value || (typeof value === "object" && Object.keys(value).length === 0);
  return Object.keys(version === 1 ? {} : data).filter(
    (key) => !known.includes(key) && !isEmpty(data[key]),
  );
}
