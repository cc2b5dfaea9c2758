import { createHash, randomInt } from "node:crypto";
import { cutText } from "@mcp-cards/core";
import { refusal } from "../language.js";
import { roll } from "./dice.js";

type MacroField = "description" | "personality" | "scenario" | "mes_example";

export interface MacroContext {
  char: string;
  user: string;
  fields?: Record<MacroField, string>;
  lastMessage?: string;
}

export type Expand = (text: string) => string;

// A macro may hold others one level deep, as in {{random:{{user}},someone}}.
const MACRO = /\{\{([^{}]*(?:\{\{[^{}]*\}\}[^{}]*){0,100})\}\}|<(bot|char|user)>/gi;
const MAX_SPEAKER_CHARS = 200;
const MAX_MACROS = 100_000;
const MAX_GROWTH = 4_000_000;

const WITH_ARGUMENT = /^(\w+)(?: ?::?| )(.*)$/s;
const WORDS = [
  "comment",
  "hidden_key",
  "banned",
  "reverse",
  "roll",
  "random",
  "pick",
  "setvar",
  "getvar",
];
const FIELD_OF_MACRO = new Map<string, MacroField>([
  ["description", "description"],
  ["personality", "personality"],
  ["scenario", "scenario"],
  ["mesexamples", "mes_example"],
]);
/** Stands for {{trim}} until all else is expanded. No card holds one. */
const TRIM = "\0";

const twoDigits = (number: number): string => String(number).padStart(2, "0");

/** The macros that take no argument. Dates are in English, as SillyTavern's are by default. */
function plainMacros({ char, user, lastMessage = "" }: MacroContext): Map<string, () => string> {
  const now = new Date();
  const names = { char, bot: char, group: char, charifnotgroup: char, user };
  const fixed = { original: "", persona: "", noop: "", newline: "\n", trim: TRIM };
  const texts = Object.entries({ ...names, ...fixed, lastmessage: lastMessage });
  return new Map<string, () => string>([
    ...texts.map(([name, text]): [string, () => string] => [name, () => text]),
    ["time", () => now.toLocaleTimeString("en-US", { timeStyle: "short" })],
    ["date", () => now.toLocaleDateString("en-US", { dateStyle: "long" })],
    ["weekday", () => now.toLocaleDateString("en-US", { weekday: "long" })],
    ["isotime", () => [now.getHours(), now.getMinutes()].map(twoDigits).join(":")],
    [
      "isodate",
      () => [now.getFullYear(), now.getMonth() + 1, now.getDate()].map(twoDigits).join("-"),
    ],
  ]);
}

/** The names of the macros in `text` that would reach the model as they are written. */
export function unknownMacrosIn(text: string): string[] {
  const plain = plainMacros({ char: "", user: "" });
  return Array.from(text.matchAll(/\{\{([^{}]*)\}\}/g)).flatMap(([, macro = ""]) => {
    const name = macro.trim().toLowerCase();
    const [, word = "", argument = ""] = WITH_ARGUMENT.exec(name) ?? [];
    const isKnown = word === "roll" ? roll(argument) : WORDS.includes(word);
    return isKnown || plain.has(name) || FIELD_OF_MACRO.has(name) || macro.startsWith("//")
      ? []
      : word || name;
  });
}

/** {{trim}} takes the line breaks around it, but not those that keep a heading on its own line. */
function trimmed(text: string): string {
  const parts = text.split(TRIM);
  return parts
    .map((part, at) => {
      let [from, to] = [0, part.length];
      while (at > 0 && part[from] === "\n") from++;
      while (at < parts.length - 1 && to > from && part[to - 1] === "\n") to--;
      if (part.startsWith("#", from)) from = 0;
      if (part.startsWith("#", part.lastIndexOf("\n", to - 1) + 1)) to = part.length;
      return part.slice(from, to);
    })
    .join("");
}

/** Replaces macros in one pass, so that a name is never read as a macro itself. */
export function macroExpander(context: MacroContext): Expand {
  const char = cutText(context.char, MAX_SPEAKER_CHARS);
  const plain = plainMacros({ ...context, char });
  const variables = new Map<string, string>();
  const openFields = new Set<string>();
  let count = 0;
  let growth = 0;

  const evaluate = (macro: string, offset: number): string | undefined => {
    const name = macro.trim().toLowerCase();
    const known = plain.get(name);
    if (known) return known();
    const field = FIELD_OF_MACRO.get(name);
    if (field && context.fields) {
      // A field may name itself.
      if (openFields.has(field)) return "";
      openFields.add(field);
      const text = expand(context.fields[field]);
      openFields.delete(field);
      return text;
    }
    if (macro.startsWith("//")) return "";
    const [, word = "", argument = ""] = WITH_ARGUMENT.exec(macro) ?? [];
    switch (word.toLowerCase()) {
      case "comment":
      case "hidden_key":
      case "banned":
        return "";
      case "setvar": {
        const [variable = "", ...value] = argument.split("::");
        variables.set(variable, expand(value.join("::")));
        return "";
      }
      case "getvar":
        return variables.get(argument) ?? "";
      case "reverse":
        return Array.from(expand(argument)).reverse().join("");
      case "roll":
        return roll(argument);
      case "random":
        return expand(choose(argument, (values) => randomInt(values)));
      case "pick": {
        const seed = createHash("sha256").update(`${char}\n${offset}\n${macro}`).digest();
        return expand(choose(argument, (values) => seed.readUInt32BE() % values));
      }
      default:
        return undefined;
    }
  };

  const expand: Expand = (text) =>
    text.replace(MACRO, (whole: string, braced?: string, tagged?: string, offset = 0) => {
      const value = evaluate(braced ?? tagged ?? "", offset) ?? whole;
      growth += value.length - whole.length;
      if (++count <= MAX_MACROS && growth <= MAX_GROWTH) return value;
      throw refusal("card_too_large.macros", MAX_MACROS, MAX_GROWTH);
    });
  return (text) => trimmed(expand(text));
}

function choose(list: string, indexBelow: (count: number) => number): string {
  const values = list.split(list.includes("::") ? "::" : /(?<!\\),/);
  return (values[indexBelow(values.length)] ?? "").replaceAll("\\,", ",").trim();
}

/** Words that only a recursive lorebook scan sees. */
export function hiddenKeysIn(text: string): string[] {
  return Array.from(text.matchAll(/\{\{hidden_key:([^{}]*)\}\}/gi), ([, key = ""]) => key);
}
