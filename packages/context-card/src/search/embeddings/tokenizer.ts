import { normalized } from "../../text/normalized.js";

const WORD_START = "▁";
const UNKNOWN = 0;
const RESERVED = 6;
const LONGEST_PIECE = 16;
// Less likely than any piece.
const UNKNOWN_SCORE = -20;

/** Cuts text into the likeliest run of a SentencePiece unigram vocabulary. */
export class Tokenizer {
  readonly #ids = new Map<string, number>();

  /** `scores` are the pieces' log probabilities. */
  constructor(
    pieces: readonly string[],
    private readonly scores: Float32Array,
  ) {
    for (let id = RESERVED; id < pieces.length; id++) this.#ids.set(pieces[id] as string, id);
  }

  encode(text: string): number[] {
    const words = normalized(text).match(/\S+/g) ?? [];
    return words.flatMap((word) => this.#encodeWord(WORD_START + word));
  }

  #encodeWord(word: string): number[] {
    // By where a run ends: the best one's score, and its last piece and where that starts.
    const runs = [{ score: 0, id: UNKNOWN, start: 0 }];
    for (let end = 1; end <= word.length; end++) {
      let best = {
        score: (runs[end - 1]?.score ?? 0) + UNKNOWN_SCORE,
        id: UNKNOWN,
        start: end - 1,
      };
      for (let start = Math.max(0, end - LONGEST_PIECE); start < end; start++) {
        const id = this.#ids.get(word.slice(start, end));
        if (id === undefined) continue;
        const score = (runs[start]?.score ?? 0) + (this.scores[id] as number);
        if (score >= best.score) best = { score, id, start };
      }
      runs.push(best);
    }
    const ids: number[] = [];
    for (let run = runs[word.length]; run && run !== runs[0]; run = runs[run.start])
      if (run.id !== UNKNOWN || ids[0] !== UNKNOWN) ids.unshift(run.id);
    return ids;
  }
}
