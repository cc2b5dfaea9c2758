import { type Context, createContext, Script } from "node:vm";
import { scalarText } from "../json.js";
import { foldCase, nfc } from "../text.js";
import type { LoreEntry } from "./entries.js";

// No `v` flag: SillyTavern has none, and compiling its sets takes seconds and cannot be stopped.
const PATTERN_KEY = /^\/(.+)\/([dgimsuy]*)$/s;
const MAX_KEY_CHARS = 1000;
const PATTERN_MS = 200;
/** Patterns stop first, so that slow ones leave time for the plain keys. */
const ALL_PATTERNS_MS = 500;
const ALL_KEYS_MS = 1000;
/** A search cannot be stopped, and at worst costs the text's length times the key's. */
const SEARCH_CHARS = 100_000;
// Scripts written without spaces have no word edges to look for.
const ENDS_IN_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_]$/u;

export const isPatternKey = (key: unknown): boolean => PATTERN_KEY.test(scalarText(key));

let patternRunner: { script: Script; context: Context } | undefined;

/** Looks for lorebook keys in a growing text, in a bounded time. */
export class Scanner {
  /** Keys that were given up on, and so count as absent. */
  readonly skipped = new Set<string>();
  readonly #patternTimeIsUp = timeLimit(ALL_PATTERNS_MS);
  readonly #keyTimeIsUp = timeLimit(ALL_KEYS_MS);
  /** For each plain key, how much of the text is known not to hold it. */
  readonly #searched = new Map<string, number>();
  /** Where each message starts, and the last one ends, in the text and in its lower case. */
  readonly #starts: [number, number][] = [];
  #text = "";
  #lowerText = "";
  #timedOut = false;

  /** `messages` has the newest last. What is added later is scanned at every depth. */
  constructor(
    messages: readonly string[],
    private readonly depth = messages.length,
  ) {
    for (const message of [...messages, ""]) {
      this.#starts.push([this.#text.length, this.#lowerText.length]);
      this.add(message);
    }
  }

  /** Whether a plain key was skipped for lack of time. No key can be found after that. */
  get timedOut(): boolean {
    return this.#timedOut;
  }

  add(text: string): void {
    const added = this.#text && text ? `\n${text}` : text;
    this.#text += nfc(added);
    this.#lowerText += foldCase(added);
  }

  has(key: string, entry: LoreEntry): boolean {
    const depth = Math.max(0, Math.floor(entry.scanDepth ?? this.depth));
    const [start = 0, lowerStart = 0] = this.#starts.at(-depth - 1) ?? [];
    if (start === this.#text.length || this.skipped.has(key)) return false;
    if (this.#timedOut || key.length > MAX_KEY_CHARS) return this.#skip(key);
    // SillyTavern sets `use_regex` on every entry, yet means only /these/ keys as patterns.
    const [, source, flags = ""] = (entry.allowsPatterns && PATTERN_KEY.exec(key)) || [];
    if (source) return this.#matches(key, nfc(source), flags, start);
    return this.#holds(key, entry, entry.caseSensitive ? start : lowerStart);
  }

  #holds(key: string, { caseSensitive, wholeWords }: LoreEntry, start: number): boolean {
    const [text, word] = caseSensitive ? [this.#text, nfc(key)] : [this.#lowerText, foldCase(key)];
    const search = `${caseSensitive} ${wholeWords} ${start} ${word}`;
    // SillyTavern ships with whole words on, but sees edges only around one word in Latin letters.
    const needsEdges =
      (wholeWords ?? !/[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(word)) && !/\s/.test(word);
    for (let from = this.#searched.get(search) ?? start; from < text.length; from += SEARCH_CHARS) {
      this.#timedOut = this.#keyTimeIsUp();
      if (this.#timedOut) return this.#skip(key);
      const part = text.slice(from, from + SEARCH_CHARS + word.length);
      for (let at = part.indexOf(word); at >= 0; at = part.indexOf(word, at + 1)) {
        if (!needsEdges || isWholeWord(text, from + at, word)) return true;
      }
    }
    this.#searched.set(search, text.length);
    return false;
  }

  // The script is ours and the pattern is only its data. `vm` is here for its timeout, which is
  // the one way to stop a regular expression that is backtracking.
  #matches(key: string, source: string, flags: string, start: number): boolean {
    if (this.#patternTimeIsUp()) return this.#skip(key);
    patternRunner ??= {
      script: new Script("new RegExp(source, flags).test(text)"),
      context: createContext(),
    };
    const { script, context } = patternRunner;
    try {
      const text = this.#text.slice(start && start + 1);
      Object.assign(context, { source, flags, text });
      return script.runInContext(context, { timeout: PATTERN_MS }) === true;
    } catch {
      return this.#skip(key);
    } finally {
      context.text = "";
    }
  }

  #skip(key: string): false {
    this.skipped.add(key);
    return false;
  }
}

/** Says whether `ms` of work are over. Time spent waiting on a busy machine does not count. */
function timeLimit(ms: number): () => boolean {
  const [deadline, before] = [performance.now() + ms, process.cpuUsage()];
  const worked = (): number => {
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  let over = false;
  return () => {
    over ||= performance.now() > deadline && worked() > ms;
    return over;
  };
}

function isWholeWord(text: string, at: number, word: string): boolean {
  const joins = (left = "", right = ""): boolean =>
    ENDS_IN_WORD.test(left) && ENDS_IN_WORD.test(right);
  return !joins(text[at - 1], word[0]) && !joins(word.at(-1), text[at + word.length]);
}
