import { isObject, type JsonObject } from "@mcp-cards/core";
import { textOf } from "../files.js";
import { jsonOf, scalarText, stringIn } from "../json.js";
import { refusal } from "../language.js";
import { MAX_JSON_DEPTH } from "../limits.js";
import { parseExactly } from "./long-integers.js";

/** The fields that go into a prompt, in the order in which they do. */
export const PROMPT_FIELDS = [
  "system_prompt",
  "description",
  "personality",
  "scenario",
  "post_history_instructions",
  "mes_example",
  "first_mes",
] as const;
export type Field = "name" | (typeof PROMPT_FIELDS)[number];
export type Fields = Record<Field, string>;

/** What the oldest cards, and text-generation-webui's, call their fields. */
export const ALIASES: Partial<Record<Field, string[]>> = {
  name: ["char_name"],
  description: ["char_persona", "context"],
  scenario: ["world_scenario"],
  first_mes: ["char_greeting", "greeting"],
  mes_example: ["example_dialogue"],
};

export type Version = 1 | 2 | 3;

export interface Character {
  /** The whole JSON, untouched, so that what we do not know survives. */
  document: JsonObject;
  /** The object that holds the fields: `document.data`, or in V1 the document itself. */
  data: JsonObject;
  version: Version;
  fields: Fields;
  nickname: string;
  /** SillyTavern's Character's Note. */
  note: string;
}

/** The character in a file of JSON. */
export function characterIn(bytes: Buffer, source: string): Character {
  // The plain reading comes first, since it checks the syntax and the depth.
  const character = characterOf(jsonOf(bytes, source), source);
  const json = textOf(bytes, source);
  return /\d{16}/.test(json) ? characterOf(parseExactly(json), source) : character;
}

export function characterOf(document: unknown, source: string): Character {
  if (!isObject(document)) throw refusal("not_a_card.no_character", source);
  if (document.spec === "lorebook_v3" || (document.entries && !document.spec)) {
    throw refusal("not_a_card.lorebook", source);
  }
  checkDepth(document, source);
  const data = isObject(document.data) ? document.data : document;
  const names = ["name", ...PROMPT_FIELDS] as const;
  const fields = Object.fromEntries(names.map((name) => [name, fieldOf(data, name, source)]));
  const isLabelled = scalarText(document.spec).startsWith("chara_card_");
  if (!names.some((name) => fields[name]?.trim()) || (isLabelled && data === document)) {
    throw refusal("not_a_card.no_character", source);
  }
  const isV3 = document.spec === "chara_card_v3" || Number(scalarText(document.spec_version)) >= 3;
  const version = data === document ? 1 : isV3 ? 3 : 2;
  const depthPrompt = isObject(data.extensions) && data.extensions.depth_prompt;
  const note = stringIn(isObject(depthPrompt) && depthPrompt.prompt).trim();
  const nickname = stringIn(data.nickname);
  return { document, data, version, fields: fields as Fields, nickname, note };
}

function fieldOf(data: JsonObject, name: Field, source: string): string {
  const value = [name, ...(ALIASES[name] ?? [])].map((key) => data[key]).find(Boolean) ?? "";
  if (typeof value === "string") return value;
  throw refusal("invalid_card.field", source, name);
}

// JSON.parse takes any depth, but writing it out again does not.
function checkDepth(value: unknown, source: string, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= MAX_JSON_DEPTH) throw refusal("invalid_card.depth", source, MAX_JSON_DEPTH);
  for (const child of Object.values(value)) checkDepth(child, source, depth + 1);
}
