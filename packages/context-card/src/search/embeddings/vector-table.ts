import { type Kernel, Matrices, quantise } from "./matrices.js";
import { DIMENSIONS, type Vectors } from "./vector-cache.js";

/** Vectors by their texts' keys, as the rows of one matrix. */
export class VectorTable {
  readonly #matrices: Matrices;
  readonly #scales: Float32Array;
  readonly #rows = new Map<number, number>();
  #isBlank = true;

  constructor(kernel: Kernel, capacity: number) {
    this.#matrices = new Matrices(kernel, capacity * DIMENSIONS, capacity);
    this.#scales = new Float32Array(capacity);
  }

  get size(): number {
    return this.#rows.size;
  }

  /** It has no vector, because no text in it is English. */
  get isBlank(): boolean {
    return this.#isBlank;
  }

  has(key: number): boolean {
    return this.#rows.has(key);
  }

  /** Without a vector, the text is noted as one that cannot be read. */
  add(key: number, vector?: Float32Array): void {
    const row = this.size;
    this.#rows.set(key, row);
    this.#scales[row] = vector
      ? quantise(vector, this.#matrices.bytes.subarray(row * DIMENSIONS))
      : 0;
    this.#isBlank &&= !vector;
  }

  /** Replaces everything. */
  load({ keys, scales, bytes }: Vectors): void {
    this.#rows.clear();
    for (const [row, key] of keys.entries()) this.#rows.set(key, row);
    this.#scales.set(scales);
    this.#matrices.bytes.set(bytes);
    this.#isBlank = scales.every((scale) => scale === 0);
  }

  /** A copy of those of `wanted` that it has. */
  select(wanted: readonly number[]): Vectors {
    const keys = Float64Array.from(new Set(wanted.filter((key) => this.has(key))));
    const scales = new Float32Array(keys.length);
    const bytes = new Int8Array(keys.length * DIMENSIONS);
    keys.forEach((key, index) => {
      const row = this.#rows.get(key) as number;
      scales[index] = this.#scales[row] as number;
      bytes.set(
        this.#matrices.bytes.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS),
        index * DIMENSIONS,
      );
    });
    return { keys, scales, bytes };
  }

  /** The cosine of `vector` with each key's, or 0 where there is none. */
  similarities(vector: Float32Array, keys: readonly number[]): Float32Array {
    const scales = this.#scales.subarray(0, this.size);
    const [byRow] = this.#matrices.times({ offset: 0, columns: DIMENSIONS, scales }, [vector]);
    const similarities = new Float32Array(keys.length);
    keys.forEach((key, index) => {
      const row = this.#rows.get(key);
      if (row !== undefined) similarities[index] = byRow?.[row] ?? 0;
    });
    return similarities;
  }
}
