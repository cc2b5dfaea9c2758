import { type Context, createContext, Script } from "node:vm";
import type { LoreEntry } from "./entries.js";

const PATTERN_KEY = /^\/(.+)\/([dgimsuvy]*)$/s;
const MAX_PATTERN_CHARS = 1000;
const PATTERN_MS = 200;
const ALL_PATTERNS_MS = 1000;
const ALL_KEYS_MS = 3000;
// Scripts written without spaces have no word edges to look for.
const ENDS_IN_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_]$/u;

export const isPatternKey = (key: unknown): boolean => PATTERN_KEY.test(String(key));

let patternRunner: { script: Script; context: Context } | undefined;

/** Looks for lorebook keys in one text, in a bounded time. */
export class Scanner {
  /** Keys that were given up on, and so count as absent. */
  readonly skipped = new Set<string>();
  readonly #deadline = performance.now() + ALL_KEYS_MS;
  #patternMs = 0;
  #text = "";
  #lowerText = "";

  add(text: string): void {
    this.#text += this.#text ? `\n${text}` : text;
    this.#lowerText = this.#text.toLowerCase();
  }

  has(key: string, entry: LoreEntry): boolean {
    if (this.#text === "" || this.skipped.has(key)) return false;
    if (performance.now() > this.#deadline) return this.#skip(key);
    // SillyTavern sets `use_regex` on every entry, yet means only /these/ keys as patterns.
    const [, source, flags = ""] = (entry.allowsPatterns && PATTERN_KEY.exec(key)) || [];
    if (source) return this.#matches(key, source, flags);
    const [text, word] = entry.caseSensitive
      ? [this.#text, key]
      : [this.#lowerText, key.toLowerCase()];
    return entry.wholeWords ? hasWholeWord(text, word) : text.includes(word);
  }

  // The script is ours and the pattern is only its data. `vm` is here for its timeout, which is
  // the one way to stop a regular expression that is backtracking.
  #matches(key: string, source: string, flags: string): boolean {
    if (source.length > MAX_PATTERN_CHARS || this.#patternMs > ALL_PATTERNS_MS) {
      return this.#skip(key);
    }
    patternRunner ??= {
      script: new Script("new RegExp(source, flags).test(text)"),
      context: createContext(),
    };
    const { script, context } = patternRunner;
    const started = performance.now();
    try {
      Object.assign(context, { source, flags, text: this.#text });
      return script.runInContext(context, { timeout: PATTERN_MS }) === true;
    } catch {
      return this.#skip(key);
    } finally {
      context.text = "";
      this.#patternMs += performance.now() - started;
    }
  }

  #skip(key: string): false {
    this.skipped.add(key);
    return false;
  }
}

function hasWholeWord(text: string, word: string): boolean {
  const joins = (left = "", right = ""): boolean =>
    ENDS_IN_WORD.test(left) && ENDS_IN_WORD.test(right);
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    if (!joins(text[at - 1], word[0]) && !joins(word.at(-1), text[at + word.length])) return true;
  }
  return false;
}
