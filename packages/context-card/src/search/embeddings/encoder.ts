// The Universal Sentence Encoder Lite: a transformer of two layers, averaged over a text's pieces.
// Its own runtime is TensorFlow.js, which starts too slowly: docs/memory-search.md compares them.
import { queryTerms } from "@mcp-cards/core/internal";
import { languageOf } from "../stop-words.js";
import type { ModelFile } from "./model-file.js";
import { Tokenizer } from "./tokenizer.js";
import { add, attend, layerNorm, mean, relu, unit } from "./vectors.js";

const HEADS = 4;
const MAX_PIECES = 96;
const MAX_CHARACTERS = 600;
// English averages 4, and Spanish or German 2.4.
const MIN_LETTERS_PER_PIECE = 3;

type Vectors = Float32Array[];

export class Encoder {
  readonly #tokenizer: Tokenizer;

  constructor(readonly model: ModelFile) {
    this.#tokenizer = new Tokenizer(model.pieces, model.floats("pieceScores"));
  }

  /** The model knows only English. To it, all texts of another language are alike. */
  isEnglish(text: string): boolean {
    const terms = queryTerms(text.slice(0, MAX_CHARACTERS));
    const words = terms.filter((term) => /^[a-z]/.test(term));
    if (2 * words.length < terms.filter((term) => /^\D/.test(term)).length) return false;
    const { language } = languageOf(words);
    if (language) return language === "en";
    const spelt = words.join(" ");
    return spelt.length / this.#tokenizer.encode(spelt).length >= MIN_LETTERS_PER_PIECE;
  }

  /** A vector of length 1 for the start of a text that is not blank. */
  encode(text: string): Float32Array {
    const ids = this.#tokenizer
      .encode(text.trimStart().slice(0, MAX_CHARACTERS))
      .slice(0, MAX_PIECES);
    const embedded = ids.map((id, position) => this.#embed(id, position));
    const first = addEach(this.#dense("widen", embedded), this.#attention(0, embedded));
    addEach(first, this.#dense("0.narrow", this.#expand(0, first)));
    const second = addEach(this.#attention(1, first), first);
    // The last step of a layer is linear, so it can follow the average and run once.
    const pooled = addEach(this.#dense("1.narrow", [mean(this.#expand(1, second))]), [
      mean(second),
    ]);
    return unit((this.#dense("final", pooled)[0] as Float32Array).map(Math.tanh));
  }

  #embed(id: number, position: number): Float32Array {
    const { offset, columns, scales } = this.model.matrix("embeddings");
    const row = this.model.matrices.bytes.subarray(offset + id * columns);
    const rates = this.model.floats("positionRates");
    // The model adds each embedding to itself.
    const scale = 2 * (scales[id] as number);
    return new Float32Array(columns).map((_, at) => {
      const angle = position * (rates[at % rates.length] as number);
      return (row[at] as number) * scale + (at < rates.length ? Math.sin(angle) : Math.cos(angle));
    });
  }

  #attention(layer: number, input: Vectors): Vectors {
    const projected = this.#dense(`${layer}.project`, this.#norm(`${layer}.attentionNorm`, input));
    return this.#dense(`${layer}.join`, attend(projected, HEADS));
  }

  #expand(layer: number, input: Vectors): Vectors {
    return this.#dense(`${layer}.expand`, this.#norm(`${layer}.expandNorm`, input)).map(relu);
  }

  #dense(name: string, input: Vectors): Vectors {
    const bias = this.model.floats(`${name}.bias`);
    return this.model.matrices.times(this.model.matrix(name), input).map((one) => add(one, bias));
  }

  #norm(name: string, input: Vectors): Vectors {
    const [gain, bias] = [this.model.floats(`${name}.gain`), this.model.floats(`${name}.bias`)];
    return input.map((vector) => add(layerNorm(vector, gain), bias));
  }
}

const addEach = (sums: Vectors, others: Vectors): Vectors =>
  sums.map((sum, index) => add(sum, others[index] as Float32Array));
