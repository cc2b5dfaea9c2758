const PAGE_BYTES = 65_536;
const BATCH_SIZE = 4;
const MAX_COLUMNS = 1536;
// The most at which a row of MAX_COLUMNS products still sums within 32 bits.
const INPUT_RANGE = 8191;
const WEIGHT_RANGE = 127;

/** Rows of signed bytes at `offset`. A byte times its row's scale is the number that it stands for. */
export interface Matrix {
  offset: number;
  columns: number;
  scales: Float32Array;
}

type Multiply = (
  weights: number,
  rows: number,
  columns: number,
  input: number,
  output: number,
) => void;

/** multiply.wat, compiled. */
export type Kernel = object;

// TypeScript has these types only among a browser's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => Kernel;
  Memory: new (size: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (kernel: Kernel, imports: object) => { exports: { multiply: Multiply } };
};

export const compileKernel = (bytes: Uint8Array): Kernel => new WebAssembly.Module(bytes);

/** WebAssembly memory that holds matrices, and multiplies them with SIMD instructions. */
export class Matrices {
  readonly bytes: Int8Array;
  readonly #input: Int16Array;
  readonly #sums: Int32Array;
  readonly #multiply: Multiply;

  /** Pages that are never written take no physical memory. */
  constructor(kernel: Kernel, size: number, maxRows: number) {
    const inputAt = Math.ceil(size / PAGE_BYTES) * PAGE_BYTES;
    const sumsAt = inputAt + 2 * BATCH_SIZE * MAX_COLUMNS;
    const memory = new WebAssembly.Memory({
      initial: Math.ceil((sumsAt + 4 * BATCH_SIZE * maxRows) / PAGE_BYTES),
    });
    this.bytes = new Int8Array(memory.buffer, 0, size);
    this.#input = new Int16Array(memory.buffer, inputAt, BATCH_SIZE * MAX_COLUMNS);
    this.#sums = new Int32Array(memory.buffer, sumsAt, BATCH_SIZE * maxRows);
    this.#multiply = new WebAssembly.Instance(kernel, { host: { memory } }).exports.multiply;
  }

  /** The matrix times each of `vectors`. */
  times({ offset, columns, scales }: Matrix, vectors: readonly Float32Array[]): Float32Array[] {
    const [input, sums] = [this.#input, this.#sums];
    const products: Float32Array[] = [];
    for (let first = 0; first < vectors.length; first += BATCH_SIZE) {
      const inputScales = vectors
        .slice(first, first + BATCH_SIZE)
        .map((vector, lane) => quantise(vector, input.subarray(lane * columns), INPUT_RANGE));
      if (scales.length > 0)
        this.#multiply(offset, scales.length, columns, input.byteOffset, sums.byteOffset);
      for (const [lane, scale] of inputScales.entries())
        products.push(rescaled(sums.subarray(lane), scales, scale));
    }
    return products;
  }
}

function rescaled(sums: Int32Array, scales: Float32Array, scale: number): Float32Array {
  const product = new Float32Array(scales.length);
  for (let row = 0; row < product.length; row++)
    product[row] = (sums[row * BATCH_SIZE] as number) * (scales[row] as number) * scale;
  return product;
}

/** Writes `vector` as whole numbers up to `range`, and returns the scale that restores it. */
export function quantise(
  vector: Float32Array,
  into: Int8Array | Int16Array,
  range = WEIGHT_RANGE,
): number {
  let largest = 0;
  for (let at = 0; at < vector.length; at++) {
    const size = Math.abs(vector[at] as number);
    if (size > largest) largest = size;
  }
  const factor = largest && range / largest;
  for (let at = 0; at < vector.length; at++)
    into[at] = Math.floor((vector[at] as number) * factor + 0.5);
  return largest / range;
}
