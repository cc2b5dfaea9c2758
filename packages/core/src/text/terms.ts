// Scripts written without spaces between words, and Korean, whose words carry their particles.
const UNSPACED =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const RUN = `((?:(?=[\\p{L}\\p{N}\\p{M}])[${UNSPACED}])+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+|#(?![\\p{L}\\p{N}]))?`;
// Compiled on first use, since that would add milliseconds to every launch.
let runPattern: RegExp | undefined;
const ASCII_RUN = /[A-Za-z0-9]+(?:\+\+|#(?![A-Za-z0-9]))?/g;
const WORD_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+/gu;
const CHARACTER = /\P{M}\p{M}*/gu;
// Accents on Latin, Greek and Cyrillic letters, and the optional vowels of Hebrew and Arabic.
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;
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

/** The terms to look a query up by. An unspaced run gives its pairs, or its only character. */
export function queryTerms(query: string): string[] {
  return termsOf(query, false);
}

function termsOf(text: string, withCharacters: boolean): string[] {
  const terms: string[] = [];
  if (!/[^\0-\x7f]/.test(text)) {
    for (const word of text.match(ASCII_RUN) ?? []) addWord(terms, word, word.toLowerCase());
    return terms;
  }
  const plain = text.toWellFormed().normalize("NFKD").replace(OPTIONAL_MARKS, "").normalize("NFC");
  runPattern ??= new RegExp(RUN, "gu");
  for (const [run, unspaced] of plain.matchAll(runPattern)) {
    if (unspaced) addPairs(terms, run.match(CHARACTER) ?? [], withCharacters);
    else addWord(terms, run, fold(run), fold);
  }
  return terms;
}

function fold(word: string): string {
  return word.toLowerCase().replace(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter] ?? letter);
}

function addWord(terms: string[], word: string, folded: string, foldPart = lowerCase): void {
  terms.push(bounded(folded));
  if (word === folded && !/\d/.test(word)) return;
  const parts = word.match(WORD_PART) ?? [];
  if (parts.length > 1) for (const part of parts) terms.push(bounded(foldPart(part)));
}

const lowerCase = (word: string): string => word.toLowerCase();

const bounded = (term: string): string =>
  term.length > MAX_TERM_LENGTH ? term.slice(0, MAX_TERM_LENGTH).toWellFormed() : term;

function addPairs(terms: string[], characters: string[], withCharacters: boolean): void {
  characters.forEach((character, index) => {
    if (withCharacters || characters.length === 1) terms.push(bounded(character));
    if (index > 0) terms.push(bounded(characters[index - 1] + character));
  });
}
