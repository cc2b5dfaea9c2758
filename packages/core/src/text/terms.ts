// Scripts written without spaces between words, and Korean, whose words carry their particles.
const UNSPACED =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const RUN = `((?:(?=[\\p{L}\\p{N}\\p{M}])[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+|#(?![\\p{L}\\p{N}]))?|\\p{Extended_Pictographic}`;
// Compiled on first use, since that would add milliseconds to every launch.
let runPattern: RegExp | undefined;
const ASCII_RUN = /[A-Za-z0-9]+(?:\+\+|#(?![A-Za-z0-9]))?/g;
const CASED_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
const LETTERS_OR_DIGITS = /[\p{L}\p{M}]+|\p{N}+/gu;
const CHARACTER = /\P{M}\p{M}*/gu;
// Accents on Latin, Greek and Cyrillic letters, the optional vowels of Hebrew and Arabic, soft
// hyphens, and the marks that only choose how a character is drawn.
const OPTIONAL_MARKS =
  /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05bf-\u05c7]|[\u064b-\u065f]|\u00ad|\u20e3|\p{Variation_Selector}/gu;
// Normalising sorts each run of marks in quadratic time. No language needs more than 30 in a row
// (UAX #15, stream-safe text). The two half-width letters decompose into marks.
const LONG_RUN_OF_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;
const UNDECOMPOSED: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
};
const MAX_TERM_LENGTH = 64;

/**
 * The terms to index a text under, in order and with repeats. They are blind to case and accents.
 * `buildCache` gives itself and its parts; unspaced scripts give each character and each pair.
 */
export function indexTerms(text: string): string[] {
  return termsOf(text, true);
}

/**
 * The terms to look a query up by. A text that holds the query's words, in any case, is indexed
 * under every one of them. An unspaced run gives its pairs, or its only character.
 */
export function queryTerms(query: string): string[] {
  return termsOf(query, false);
}

function termsOf(text: string, isIndex: boolean): string[] {
  const terms: string[] = [];
  if (!/[^\0-\x7f]/.test(text)) {
    for (const word of text.match(ASCII_RUN) ?? []) addWord(terms, word, lowerCase, isIndex);
    return terms;
  }
  const plain = normalize(
    normalize(text.toWellFormed(), "NFKD").replace(OPTIONAL_MARKS, ""),
    "NFC",
  );
  runPattern ??= new RegExp(RUN, "gu");
  for (const [run, unspaced] of plain.matchAll(runPattern)) {
    if (unspaced) addPairs(terms, run.match(CHARACTER) ?? [], isIndex);
    else addWord(terms, run, fold, isIndex);
  }
  return terms;
}

const normalize = (text: string, form: "NFKD" | "NFC"): string =>
  text.replace(LONG_RUN_OF_MARKS, "$1").normalize(form);

function fold(word: string): string {
  return word.toLowerCase().replace(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter] ?? letter);
}

function addWord(
  terms: string[],
  word: string,
  foldCase: (word: string) => string,
  isIndex: boolean,
): void {
  const folded = foldCase(word);
  terms.push(truncate(folded));
  if (word === folded && !/[\d+#]/.test(word)) return;
  const runs = word.match(LETTERS_OR_DIGITS) ?? [];
  // "count++" is also found by "count", but "C++" is not "C".
  const hasParts = runs.length > 1 || (isIndex && /..(?:\+\+|#)$/.test(word.slice(-4)));
  for (const run of runs) {
    if (hasParts) terms.push(truncate(foldCase(run)));
    // Only in the index: a query that was split by its case would miss the word in another case.
    const parts = (isIndex && run.match(CASED_PART)) || [];
    if (parts.length > 1) for (const part of parts) terms.push(truncate(foldCase(part)));
  }
}

const lowerCase = (word: string): string => word.toLowerCase();

const truncate = (term: string): string =>
  term.length > MAX_TERM_LENGTH ? term.slice(0, MAX_TERM_LENGTH).toWellFormed() : term;

function addPairs(terms: string[], characters: string[], withCharacters: boolean): void {
  characters.forEach((character, index) => {
    if (withCharacters || characters.length === 1) terms.push(truncate(character));
    if (index > 0) terms.push(truncate(characters[index - 1] + character));
  });
}
