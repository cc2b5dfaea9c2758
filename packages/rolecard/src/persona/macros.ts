import { createHash, randomInt } from "node:crypto";
import { cutText } from "@mcp-cards/core";
import { refusal } from "../language.js";

export interface Speakers {
  char: string;
  user: string;
}

export type Expand = (text: string) => string;

// A macro may hold others one level deep, as in {{random:{{user}},someone}}.
const MACRO = /\{\{([^{}]*(?:\{\{[^{}]*\}\}[^{}]*){0,100})\}\}|<(bot|char|user)>/gi;
const MAX_SPEAKER_CHARS = 200;
const MAX_MACROS = 100_000;
const MAX_GROWTH = 4_000_000;

/** Replaces macros in one pass, so that a name is never read as a macro itself. */
export function macroExpander(speakers: Speakers): Expand {
  const char = cutText(speakers.char, MAX_SPEAKER_CHARS);
  const fixed = new Map(Object.entries({ char, bot: char, user: speakers.user, original: "" }));
  let count = 0;
  let growth = 0;

  const evaluate = (macro: string, offset: number): string | undefined => {
    const known = fixed.get(macro.trim().toLowerCase());
    if (known !== undefined) return known;
    if (macro.startsWith("//")) return "";
    const [, word = "", argument = ""] = /^(\w+)(?:::?| )(.*)$/s.exec(macro) ?? [];
    switch (word.toLowerCase()) {
      case "comment":
      case "hidden_key":
        return "";
      case "reverse":
        return Array.from(expand(argument)).reverse().join("");
      case "roll": {
        const sides = /^\s*d?([1-9]\d{0,8})\s*$/i.exec(argument)?.[1];
        return sides && String(randomInt(Number(sides)) + 1);
      }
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
      throw refusal(
        "card_too_large",
        [
          `The card has over ${MAX_MACROS} macros, or they add more than ${MAX_GROWTH} characters.`,
          "Use fewer of them.",
        ],
        [
          `角色卡的宏超过 ${MAX_MACROS} 个，或展开后增加了超过 ${MAX_GROWTH} 个字符。`,
          "请减少宏的数量。",
        ],
      );
    });
  return expand;
}

function choose(list: string, indexBelow: (count: number) => number): string {
  const values = list.split(list.includes("::") ? "::" : /(?<!\\),/);
  return (values[indexBelow(values.length)] ?? "").replaceAll("\\,", ",").trim();
}

/** Words that only a recursive lorebook scan sees. */
export function hiddenKeysIn(text: string): string[] {
  return Array.from(text.matchAll(/\{\{hidden_key:([^{}]*)\}\}/gi), ([, key = ""]) => key);
}
