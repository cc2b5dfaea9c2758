// Made-up prose, the same on every run. As in real text, a few words are very common and most are rare.
const VOCABULARY = 20_000;
const WORDS_IN_A_FACT = 16;
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) =>
  [..."aeiou"].map((vowel) => consonant + vowel),
);

/** The word of this rank in frequency, counted from 1. */
export function word(rank: number): string {
  let spelt = "";
  for (let rest = rank; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    spelt += SYLLABLES[rest % SYLLABLES.length];
  return `${spelt}n`;
}

export function sentence(seed: number, words = WORDS_IN_A_FACT): string {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = (): number => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) | 0;
    return (state >>> 0) / 2 ** 32;
  };
  return Array.from({ length: words }, () => word(Math.floor(VOCABULARY ** random()))).join(" ");
}

const numbers = (count: number): number[] => [...Array(count).keys()];

/** A project.fafm as `remember` writes it. */
export const memoryFile = (facts: number, textOf: (n: number) => string = sentence): string =>
  `version: "1.1"\nlast_etched: "2026-01-01T00:00:00Z"\nmemory:\n  facts:\n${numbers(facts)
    .map(
      (n) =>
        `    - text: ${JSON.stringify(textOf(n))}\n      id: "fact-${n}"\n      type: "session"\n      priority: "standard"\n      source: "remember()"\n      verification_status: "unverified"\n`,
    )
    .join("")}`;

export const entity = (n: number, textOf: (n: number) => string = sentence): object => ({
  name: `fact-${n}`,
  entityType: "fact",
  observations: [textOf(n)],
});

/** The same facts as server-memory stores them. */
export const graphFile = (facts: number, textOf?: (n: number) => string): string =>
  numbers(facts)
    .map((n) => JSON.stringify({ type: "entity", ...entity(n, textOf) }))
    .join("\n");

/** Markdown of about `bytes`, in sections of about 1 kB. */
export const markdown = (bytes: number): string =>
  numbers(Math.ceil(bytes / 1000))
    .map((n) => `## Section ${n}\n\n${sentence(n, 180)}\n`)
    .join("\n");
